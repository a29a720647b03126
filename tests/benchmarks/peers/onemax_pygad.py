"""OneMax in PyGAD: 100 bits, 100 individuals, tournaments of 3, one elite, a flip in each child."""

import json
from time import process_time

import pygad

GENERATIONS = 100

search = pygad.GA(
    num_generations=GENERATIONS,
    sol_per_pop=100,
    num_parents_mating=100,
    num_genes=100,
    gene_type=int,
    init_range_low=0,
    init_range_high=2,
    fitness_func=lambda search, genes, index: genes.sum(),
    parent_selection_type="tournament",
    K_tournament=3,
    keep_elitism=1,
    mutation_num_genes=1,
    mutation_by_replacement=True,  # faster than giving it a gene_space
    random_mutation_min_val=0,
    random_mutation_max_val=2,
    random_seed=0,
)
start = process_time()
search.run()
print(json.dumps({"work": GENERATIONS, "cpu_seconds": process_time() - start}))
