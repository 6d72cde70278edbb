"""Takes a program through a task's tests. It yields the jobs it wants, and is sent their runs."""

from collections.abc import Iterable
from dataclasses import replace

from hanoilab.errors import TooLargeError
from hanoilab.marking import endings, jobs
from hanoilab.marking.jobs import Done
from hanoilab.marking.results import Finding, Result
from hanoilab.marking.texts import answer_of, first_answer, labelled, tidy, with_accents
from hanoilab.messages import Message, disks_text
from hanoilab.programs import Program, Steps
from hanoilab.tasks import Case, Task, Test
from hanoilab.tracing import is_recursive

MOST_LISTED_MOVES = 2**22

_NOT_BEGUN = ("compile-error", "no-function", "shortfall")
_SKIP_THE_REST = (*_NOT_BEGUN, "time-limit", "waiting")  # each further test would cost as much
_FOR_WANT_OF_ROOM = ("time-limit", "waiting", "memory-limit", "stack-overflow")


def mark(task: Task, program: Program, native: bool = True) -> Steps[Result]:
    return Marker(task, native).mark(program)


class Marker:
    """Marks any number of programs for one task.

    Where the runs are not `native`, but slower and with less room, a limit that is passed only on
    a large input is no fault of the program's. `other_tasks` are those it may have been meant for.
    """

    def __init__(self, task: Task, native: bool = True, other_tasks: Iterable[Task] = ()) -> None:
        self._task, self._native, self._other_tasks = task, native, list(other_tasks)
        for case in (test for test in task.tests() if isinstance(test, Case)):
            if task.lists_moves(case.disks) and case.solution().length > MOST_LISTED_MOVES:
                raise TooLargeError(
                    "To be graded, a task can ask for at most {limit} moves; {disks} take more.",
                    limit=MOST_LISTED_MOVES,
                    disks=disks_text(case.disks),
                )
        self._expected = {test: tidy(task.answer(test)) for test in task.tests()}

    def mark(self, program: Program) -> Steps[Result]:
        task = self._task
        done, texts = yield from self._run_tests(program)
        runs = {test: run for test, (_, run) in done.items()}
        *_, (last_test, last) = runs.items()
        goes_on = any(endings.after_answer(task, run) for run in runs.values())
        if len(done) == 1 and last.ending in _NOT_BEGUN:
            finding = endings.shortfall(last) or endings.not_built(task, last)
            skipped = tuple(labelled(task, test, Finding("skipped")) for test in self._expected)
            result = Result(finding.verdict, finding, skipped)
        elif texts == self._expected and not goes_on:
            passed = tuple(labelled(task, test, Finding("accepted"), runs[test]) for test in runs)
            result = Result("accepted", Finding("accepted"), passed)
        else:
            from hanoilab.marking.review import Review  # an exact answer need not wait for this

            result = yield from Review(task, done, texts, self._expected).result(self._other_tasks)
        if not self._native and any(run.reason for run in runs.values()) and result.needs_person:
            hint = Message("Grade it with the command: hanoi grade {task} FILE", task=task.name)
            result = replace(result, finding=result.finding._replace(hint=hint))
        result = replace(
            result,
            language=program.language,
            recursive=is_recursive(program),
            warnings="" if result.finding.credit else last.warnings[: endings.LOG_CHARACTERS],
            was_slow=last.ending == "time-limit" and not jobs.is_small(last_test),
        )
        return _not_recursive(result) if task.recursive and result.recursive is False else result

    def _run_tests(self, program: Program) -> Steps[tuple[Done, dict[Test, str]]]:
        """Return the runs, and the answers of those that ended well or only read on."""
        done, texts, reads_on = Done(), dict[Test, str](), None
        for test, expected in self._expected.items():
            job = jobs.job_for(self._task, program, test, len(expected))
            is_small = jobs.is_small(test)
            run = yield job
            has_worked = bool(texts) and all(one in texts for one in done if jobs.is_small(one))
            if has_worked and run.ending in _FOR_WANT_OF_ROOM and not (self._native or is_small):
                reason = Message(
                    "The program passed a limit, but a browser is slower and has less room."
                )
                run = run._replace(reason=reason)
            elif has_worked and run.ending == "waiting":  # it may only pause at every move
                run = run._replace(reason=Message("The program waits, and does not end."))
            done[test], text = (job, run), with_accents(answer_of(self._task, run), expected)
            if run.ending == "finished" or (run.ending == "end-of-input" and text):
                texts[test] = text
                continue
            if run.ending == "memory-limit":  # how much it had written by then is chance
                continue
            if text and reads_on is None and is_small and not job.function:
                reads_on = yield from jobs.reads_on(job, run)
            # A time limit is a wait for more input, not slowness, if small tests end at it too.
            small_endings = {done[one][1].ending for one in done if jobs.is_small(one)}
            if text and reads_on and (run.ending != "time-limit" or run.ending in small_endings):
                texts[test] = tidy(first_answer(text))
            elif run.ending in _SKIP_THE_REST:
                break
        return done, texts


def _not_recursive(result: Result) -> Result:
    message = Message("The answer is right, but no function calls itself.")
    hint = Message("The task asks for recursion. Which smaller towers must be carried, and when?")
    tests = tuple(
        test._replace(verdict="not-recursive", message=message) if test.credit == 1 else test
        for test in result.tests
    )
    if result.verdict != "accepted":
        return replace(result, tests=tests)
    finding = Finding("not-recursive", "loop", message, hint)
    return replace(result, verdict=finding.verdict, finding=finding, tests=tests)
