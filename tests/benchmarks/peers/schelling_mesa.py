"""Mesa's own Schelling example on 200 × 200. The work is its first steps, when most move."""

import json
from time import process_time

from mesa.examples.basic.schelling.model import Schelling

STEPS = 5

model = Schelling(height=200, width=200, density=0.9, homophily=0.5, seed=0)
start = process_time()
for _ in range(STEPS):
    model.step()
print(json.dumps({"work": STEPS, "cpu_seconds": process_time() - start}))
