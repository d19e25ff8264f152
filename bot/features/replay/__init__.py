"""Playing a closed quiz or set of homework again."""
