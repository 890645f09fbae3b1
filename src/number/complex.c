// Arithmetic on complex numbers, in terms of that on their parts. So rational parts stay exact.
#include "number/number.h"

#include "object/heap.h"

static Value float_of_kind(Value real, NumberKind kind) {
    return number_kind(real) == kind ? real : make_float(kind, round_to_kind(real, kind));
}

Value make_complex(Value real, Value imaginary) {
    NumberKind kind = common_kind(real, imaginary);
    if (kind >= KIND_SINGLE) {
        real = float_of_kind(real, kind);
        imaginary = float_of_kind(imaginary, kind);
    } else if (imaginary == from_fixnum(0)) {
        return real;
    }
    Complex *number = allocate_object(TYPE_COMPLEX, sizeof(Complex));
    number->real = real;
    number->imaginary = imaginary;
    return from_object(number);
}

// A real operand is not given a zero imaginary part, which could change the sign of another zero
// and so the side of a branch cut.

Value complex_add(Value a, Value b) {
    if (!is_complex(a)) return complex_add(b, a);
    Value imaginary = imaginary_part(a);
    if (is_complex(b)) imaginary = number_add(imaginary, imaginary_part(b));
    return make_complex(number_add(real_part(a), real_part(b)), imaginary);
}

Value complex_subtract(Value a, Value b) {
    return make_complex(number_subtract(real_part(a), real_part(b)),
                        number_subtract(imaginary_part(a), imaginary_part(b)));
}

Value complex_multiply(Value a, Value b) {
    if (!is_complex(a)) return complex_multiply(b, a);
    Value x = real_part(a), y = imaginary_part(a);
    if (!is_complex(b)) return make_complex(number_multiply(x, b), number_multiply(y, b));
    Value u = real_part(b), v = imaginary_part(b);
    return make_complex(number_subtract(number_multiply(x, u), number_multiply(y, v)),
                        number_add(number_multiply(x, v), number_multiply(y, u)));
}

// Smith's method (1962) squares nothing, so it overflows only where the quotient nearly does.
Value complex_divide(Value a, Value b) {
    Value x = real_part(a), y = imaginary_part(a);
    if (!is_complex(b)) return make_complex(number_divide(x, b), number_divide(y, b));
    Value u = real_part(b), v = imaginary_part(b);
    if (number_compare(number_abs(u), number_abs(v)) > 0) {
        Value slope = number_divide(v, u);
        Value scale = number_add(u, number_multiply(v, slope));
        return make_complex(number_divide(number_add(x, number_multiply(y, slope)), scale),
                            number_divide(number_subtract(y, number_multiply(x, slope)), scale));
    }
    Value slope = number_divide(u, v);
    Value scale = number_add(v, number_multiply(u, slope));
    return make_complex(number_divide(number_add(number_multiply(x, slope), y), scale),
                        number_divide(number_subtract(number_multiply(y, slope), x), scale));
}
