"""race.py PROGRAM NETWORK...: puts the same questions to the engine and to pyAgrum, and fails below 5 times faster."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

import pyagrum as gum

QUESTIONS, ROUNDS, TARGET = 300, 7, 5


def questions(network):
    """A target and two observed nodes, all of which change from one question to the next."""
    draw, found = random.Random(1), []
    while len(found) < QUESTIONS:
        target, *observed = draw.sample(sorted(network.names()), 3)
        given = {name: draw.choice(network.variable(name).labels()) for name in observed}
        engine = gum.LazyPropagation(network)
        try:
            engine.setEvidence(given)
            if engine.evidenceProbability() > 0:
                found.append((target, given))
        except gum.IncompatibleEvidence:
            pass
    return found


def theirs(engine, asked):
    start, answers = time.perf_counter(), []
    for target, given in asked:
        engine.setEvidence(given)
        engine.setTargets({target})
        answers.append(engine.posterior(target).tolist())
    return (time.perf_counter() - start) * 1e6 / len(asked), answers


def ours(program, path, asked):
    text = json.dumps([[target, list(given.items())] for target, given in asked])
    return json.loads(subprocess.run([program, path], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout)


def race(program, path):
    network = gum.loadBN(path)
    asked = questions(network)
    engines = [kind(network) for kind in (gum.LazyPropagation, gum.VariableElimination, gum.ShaferShenoyInference)]
    for engine in engines:
        engine.setNumberOfThreads(1)
    # Interleaved, and the best round counts, so that other work on the machine favours neither.
    rounds = [(ours(program, path, asked), min(theirs(engine, asked) for engine in engines)) for _ in range(ROUNDS)]
    (our_time, our_answers), (their_time, their_answers) = (min(side) for side in zip(*rounds))
    if any(abs(a - b) > 1e-5 for pair in zip(our_answers, their_answers) for a, b in zip(*pair)):
        sys.exit(f"the posteriors on {path} disagree")
    print(f"| {Path(path).stem} | {our_time:.2f} | {their_time:.1f} | {their_time / our_time:.0f} |")
    return their_time / our_time


print(f"Microseconds a posterior, against the quickest exact engine of pyAgrum {gum.__version__}\n")
print("| Network | Affectarium | pyAgrum | Times faster |\n|---|---|---|---|")
if min(race(sys.argv[1], path) for path in sys.argv[2:]) < TARGET:
    sys.exit(f"missed: under {TARGET} times faster")
