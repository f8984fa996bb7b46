"""Finding parents, oscillators and spaceships with a SAT solver."""
