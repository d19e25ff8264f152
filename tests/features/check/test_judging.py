import json

import pytest

# A 5x5 tour from the top left corner to the centre, written out here so that it owes nothing to the solver.
GRID = [[1, 14, 9, 20, 3], [24, 19, 2, 15, 10], [13, 8, 23, 4, 21], [18, 25, 6, 11, 16], [7, 12, 17, 22, 5]]
VALID = "A valid open tour of a 5x5 board: 25 squares, from a5 to b2."


def printed(cell=str, gap=" ", grid=GRID):
    return "\n".join(gap.join(str(cell(number)) for number in row) for row in grid)


def labelled(labels):
    return "\n".join(f"{label} | {line}" for label, line in zip(labels, printed().splitlines(), strict=True))


async def check(member, text):
    return (await member.say(f"!check {text}")).text


@pytest.mark.parametrize(
    "text",
    [
        *(printed(gap=gap) for gap in (" ", "\t", ",", ", ", ";", " | ", "\u00a0")),
        printed(lambda n: n - 1),
        printed(lambda n: f"{n:02}"),
        printed(lambda n: -1 if n == 1 else n),
        printed(lambda n: -1 if n == 1 else n - 1),
        printed(lambda n: f'"{n}"', ","),
        printed().replace("\n", " "),
        printed().replace("\n", "\r\n\r\n"),
        printed().replace("\n", "\n+--+--+--+\n"),
        printed(gap="\t\t"),
        *(printed(cell.format) for cell in ("{}.", "{}.0", "{:.18e}", "{:.1E}")),
        f"My tour,,,,\n,,,,\n{printed(gap=',')}\n,,,,",
        json.dumps(GRID),
        json.dumps(GRID, indent=2),
        f"board = {GRID}",
        f"```text\n{printed()}\n```",
        f"Solution 1 for a 5 x 5 board:\n{printed()}\nFound in 12 ms",
        f"5 5\n{printed()}",
        f"{labelled('54321')}\n a b c d e",
        f"  0 1 2 3 4\n{labelled('01234')}",
        f",a,b,c,d,e\n{labelled('54321').replace(' | ', ',').replace(' ', ',')}",
    ],
)
async def test_grids_as_programs_print_them(ann, text):
    assert (await check(ann, text)).splitlines()[0] == VALID


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (printed(lambda n: {9: 20, 20: 9}.get(n, n)), "Fault at number 9: b3 to d5 is not a knight's move."),
        (printed(lambda n: 7 if n == 20 else n), "the number 7 is used more than once, on a1 and d5"),
        (printed(lambda n: "." if n == 4 else n), "the number 4 is missing, after 3 on e5"),
        (printed(lambda n: n if n < 20 else 0), "19 of 25 squares, and it can be finished: go to d5 next"),
        (printed(lambda n: n if n < 20 else "", ","), "19 of 25 squares"),
        (printed(lambda n: n - 1 if n < 20 else -1), "19 of 25 squares"),
        (printed(lambda n: n - 1), "can be read two ways"),
        (printed(lambda n: n % 25), "24 of 25 squares"),
        (printed().replace("23 ", ""), "Row 3 of the grid has 4 cells"),
        (printed().replace("14", "l4"), '"l4", which is not a visit number'),
        (printed(lambda n: 0), "no visited square"),
        (printed(grid=[[0] * 30] * 30), "1 to 26"),
        ("", "Give a route"),
        ("a1 b3 b4", "Fault at move 2: b3 to b4 is not a knight's move."),
        ("a1 b3 a1", "Fault at move 2: a1 is visited twice."),
        ("a1 b3 c5 avoid b3", "Fault at move 1: b3 is off limits."),
        ("a1 b3 d4 c2", "2 moves too long: the shortest takes 1"),
        ("a1 b3 c5", "it can be finished"),
        ("c2 e3 d1 b2 d3 c1 b3 d4", "cannot be finished. On the squares that are left, a1 has no moves"),
        ("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2", "A valid open tour of a 4x3 board"),
    ],
)
async def test_verdicts(ann, text, expected):
    assert expected in await check(ann, text)


@pytest.mark.parametrize(
    "route",
    ["a1 b3 c5", "a1 Nb3 Nc5", "a1b3 b3c5", "a1-b3, b3-c5", "a1 1. Nb3 2. Nxc5+", "a1 → b3 → c5", "1.Na1-b3 2.Nb3-c5"],
)
async def test_route_notations(ann, route):
    assert (await check(ann, route)).startswith("A shortest route from a1 to c5: 2 moves.")


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("!tour d4", "A valid closed tour of an 8x8 board"),
        ("!tour a1 11x13", "A valid open tour of an 11x13 board"),
        ("!tour a1 4x3", "A valid open tour of a 4x3 board"),
        ("!tour a1 avoid b1", "A valid open tour of an 8x8 board: 63 squares"),
        ("!tour e3 warnsdorff", "As a partial tour it covers 60 of 64 squares, and it cannot be finished"),
        ("!knight a1 h8", "A shortest route from a1 to h8: 6 moves."),
        ("!knight a1 c2 3x2", "A shortest route from a1 to c2: 1 move."),
        ("!knight c8 b8 vs Qd5", "A shortest route from c8 to b8: 9 moves."),
        ("!knight g1 f7 fen start", "A shortest route from g1 to f7: 3 moves."),
    ],
)
async def test_our_own_replies_paste_back_in(ann, line, verdict):
    reply = await ann.say(line)
    assert (await check(ann, reply.board)).startswith(verdict)
    assert (await check(ann, reply.markdown)).startswith(verdict)
