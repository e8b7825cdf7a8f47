// Lines are found by the comment that ends them. It is valid as GLSL ES 1.00, and as 3.00 under a #version.
precision highp float;
#if __VERSION__ >= 300
out vec4 colour;
#else
#define colour gl_FragColor
#endif
#define HALVE(n) n = n / 2
#define IS_EVEN(n) \
  ((n) / 2 * 2 == (n))
#define MOST_STEPS (4 * 10)
uniform float cut;

#line 900
int collatz(int n) {
  int steps = 0; // call
  for (int i = 0; i < MOST_STEPS; i++) {
    if (n == 1) // test
      break; // break
    if (IS_EVEN(n))
      HALVE(n); // even
    else
#if MOST_STEPS > 40 || defined(ABSENT)
      n = 0; // unseen
#else
      n = 3 * n + 1; // odd
#endif
    steps++; // step
  }
  return steps;
}

void main() {
  int steps = collatz(int(gl_FragCoord.x) + 3 * int(gl_FragCoord.y) + 1); // start
  if (float(steps) > cut)
    discard; // discard
  colour = vec4(float(steps) / 40.0, 0.5, 0.25, 1.0); // kept
}
