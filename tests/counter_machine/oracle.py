"""A plain interpreter, and random programs. Nothing here uses lifeapp."""


def interpret(text, a, b, most=10_000):
    """The line number of each instruction that is run, and the counters; None if it goes on."""
    lines = {
        number: line.partition("#")[0].replace(":", ": ").split()
        for number, line in enumerate(text.splitlines(), 1)
    }
    labels = {words[0][:-1]: number for number, words in lines.items() if words}
    values, trace = {"a": a, "b": b}, [min(number for number in lines if lines[number])]
    while len(trace) <= most:
        match [word for word in lines[trace[-1]] if not word.endswith(":")]:
            case ["halt"]:
                return trace, (values["a"], values["b"])
            case ["inc", counter, target]:
                values[counter] += 1
            case ["dec", counter, target, _] if values[counter]:
                values[counter] -= 1
            case ["dec", _, _, target]:
                pass
        trace.append(labels[target])
    return None


def random_case(rng, size):
    """A program and inputs with which it halts, after running at least half of its lines."""

    def instruction():
        counter, first, second = rng.choice("ab"), rng.randrange(size), rng.randrange(size)
        return rng.choice([f"inc {counter} l{first}", *[f"dec {counter} l{first} l{second}"] * 2])

    while True:
        lines = [instruction() for _ in range(size)]
        lines[rng.randrange(1, size)] = "halt"
        text = "\n".join(f"l{index}: {line}" for index, line in enumerate(lines))
        a, b = rng.randrange(4), rng.randrange(4)
        outcome = interpret(text, a, b, most=4 * size)
        if outcome and len(set(outcome[0])) >= min(size / 2, 15):
            return text, a, b
