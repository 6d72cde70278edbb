"""A class's work for lesson-moves, as a folder and as Moodle packs it."""

from samples import PYTHON, changed

SWAPPED = changed(PYTHON, "n - 1, a, b, c", "n - 1, a, c, b")
MARKUP = "<img src=x onerror=alert(1)>[red]\x1b[2J"
CLASS = {
    "Ana.py": PYTHON,
    "Bob.py": SWAPPED,
    "Ștefan.py": changed(PYTHON, "de pe {a} pe", "{a} ->"),
    "Tudor.py": changed(PYTHON, "n - 1, b, c, a", "n - 1, b, a, c"),
    f"=1+1;=2{MARKUP}.py": f"print({MARKUP!r})  # </pre><script>alert(1)</script>",
}
LOOP = """\
n = int(input())
pegs = "ABC" if n % 2 else "ACB"
for k in range(1, 2**n):
    print("de pe", pegs[(k & k - 1) % 3], "pe", pegs[((k | k - 1) + 1) % 3])
"""
MOODLE = {
    "Ana Pop_11_assignsubmission_file/main.py": PYTHON,
    "Ana Pop_12_assignsubmission_file/main.py": SWAPPED + "# the namesake",
    "Ștefan Ionescu_13_assignsubmission_file_/tema.py": PYTHON,
    "Radu Dinu_14_assignsubmission_file/loop.py": LOOP,
    "Radu Dinu_14_assignsubmission_file/second.py": CLASS["Ștefan.py"],
    "Ioana Marin_15_assignsubmission_file/tema.rar": "Rar!",
}
