// Emscripten's catan, on which its catanh rests, ignores the sign of a zero. That sign says which
// side of a branch cut is meant. This one takes its place.
#include <complex.h>
#include <math.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
double complex catan(double complex point) {
    double x = creal(point), y = cimag(point);
    double real = atan2(2 * x, (1 - y) * (1 + y) - x * x) / 2;
    double imaginary = copysign(log1p(4 * fabs(y) / (x * x + pow(1 - fabs(y), 2))) / 4, y);
    return __builtin_complex(real, imaginary);
}
