// The clock, in the system's own terms: lib/language/calendar.lisp builds on these.
#include "builtins/system/clock.h"

#include "builtins/builtin.h"
#include "io/stream.h"
#include "number/number.h"
#include "os/signals.h"

#include <math.h>
#include <time.h>

BUILTIN(get_internal_real_time, "get-internal-real-time", "",
        "Returns the microseconds that have passed since some fixed moment.") {
    return from_fixnum(os_clock());
}

BUILTIN(get_internal_run_time, "get-internal-run-time", "",
        "Returns the microseconds of processor time used so far.") {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return from_fixnum((int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000);
}

BUILTIN(get_universal_time, "get-universal-time", "", "Returns the seconds since 1900 began.") {
    return from_fixnum(time(NULL) + UNIX_EPOCH);
}

BUILTIN(local_offset, "local-offset", "universal-time",
        "Returns the seconds that local time is ahead of GMT, and whether it is summer time.") {
    time_t moment = (time_t)check_index(args[0]) - UNIX_EPOCH;
    struct tm parts = {0};
    localtime_r(&moment, &parts);
    return RETURN_VALUES(from_fixnum(parts.tm_gmtoff), from_bool(parts.tm_isdst > 0));
}

BUILTIN(sleep, "sleep", "seconds", "Waits for SECONDS, which need not be whole.") {
    if (!is_real(args[0]) || number_sign(args[0]) < 0)
        raise_type_error(args[0], "(real 0)", "a non-negative number");
    stream_flush(output_stream(NIL));
    double end = (double)os_clock() + number_to_double(args[0]) * 1e6;
    for (double left; (left = end - (double)os_clock()) > 0; poll_interrupt())
        nanosleep(&(struct timespec){0, (long)(fmin(left, 1e5) * 1000)}, NULL);
    return NIL;
}
