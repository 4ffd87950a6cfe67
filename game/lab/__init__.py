"""The papers' experiments, rerun on the arcade's own games and learners."""
