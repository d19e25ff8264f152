/* The usual accepted solution to UVa 439: one breadth-first search for each line. */
#include <stdio.h>
#include <string.h>

static const int RIGHT[8] = {1, 2, 2, 1, -1, -2, -2, -1}, UP[8] = {2, 1, -1, -2, -2, -1, 1, 2};

static int distance(int start, int end) {
    int moves[64], queue[64], head = 0, tail = 0;
    memset(moves, -1, sizeof moves);
    moves[queue[tail++] = start] = 0;
    while (moves[end] < 0) {
        int square = queue[head++];
        for (int jump = 0; jump < 8; jump++) {
            int file = square % 8 + RIGHT[jump], rank = square / 8 + UP[jump];
            if (file >= 0 && file < 8 && rank >= 0 && rank < 8 && moves[rank * 8 + file] < 0)
                moves[queue[tail++] = rank * 8 + file] = moves[square] + 1;
        }
    }
    return moves[end];
}

int main(void) {
    char a[3], b[3];
    while (scanf("%2s %2s", a, b) == 2)
        printf("To get from %s to %s takes %d knight moves.\n", a, b,
               distance((a[1] - '1') * 8 + a[0] - 'a', (b[1] - '1') * 8 + b[0] - 'a'));
    return 0;
}
