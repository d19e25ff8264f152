/* The usual accepted solution to UVa 439: one breadth-first search for each line.
   With -DTABLE it searches once for each pair of squares, and then only looks up. */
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

#ifdef TABLE
int main(void) {
    static char digits[64][64];
    char line[16], sentence[] = "To get from a1 to a1 takes 0 knight moves.\n";
    for (int start = 0; start < 64; start++)
        for (int end = 0; end < 64; end++)
            digits[start][end] = '0' + distance(start, end);
    while (fgets(line, sizeof line, stdin)) {
        memcpy(sentence + 12, line, 2);
        memcpy(sentence + 18, line + 3, 2);
        sentence[27] = digits[(line[1] - '1') * 8 + line[0] - 'a'][(line[4] - '1') * 8 + line[3] - 'a'];
        fwrite(sentence, 1, sizeof sentence - 1, stdout);
    }
    return 0;
}
#else
int main(void) {
    char a[3], b[3];
    while (scanf("%2s %2s", a, b) == 2)
        printf("To get from %s to %s takes %d knight moves.\n", a, b,
               distance((a[1] - '1') * 8 + a[0] - 'a', (b[1] - '1') * 8 + b[0] - 'a'));
    return 0;
}
#endif
