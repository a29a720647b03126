"""A thousand cities. fast-tsp stops when its time is up, so length counts as well as speed."""

from tests.benchmarks.harness import find_script, our_try, their_try, verdict
from tests.benchmarks.inputs import write_cities

SCRIPT = "tsp_fast.py cities.tsp"
SEARCHES = {  # each with the most by which its tour should be longer than fast-tsp's
    "annealing": ("--preset annealing", 0.04),
    "memetic breeding": ("--preset memetic", 0.06),
    "ants with 2-opt": ("--preset two-opt --outings 100", 0.06),
}


def report(options):
    """One try for each side, since ours always finds the same tour."""
    if not find_script(SCRIPT, options):
        print("A tour of 1,000 cities: not raced, for want of tsp_fast.py in --peers")
        return
    write_cities("cities.tsp", 1000)
    theirs = their_try(SCRIPT, options)
    for name, (flags, target) in SEARCHES.items():
        ours = our_try(f"salesman --file cities.tsp {flags}")
        over = ours["metrics"]["best"] / theirs["best"] - 1
        print(
            f"A tour of 1,000 cities by {name}: {over:+.1%} on fast-tsp's length, "
            f"{'we lose' if over > 0 else 'we win'} {verdict(f'{target:+.0%}', over <= target)}, "
            f"in {ours['cpu_seconds'] / theirs['cpu_seconds']:.0f}× its time"
        )
