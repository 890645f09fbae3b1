// Child processes, and the channels over which the commands talk to them.
//
// A channel is a socket that carries packets of code points. The first word of a packet tells
// whether it ends a message, so a child that stops half-way can never block its parent.
#include "builtins/builtin.h"
#include "io/stream.h"
#include "number/number.h"
#include "object/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PACKET_CHARACTERS = 4096, LAST_CODE_POINT = 0x10FFFF, SEND_PATIENCE_SECONDS = 60 };

typedef struct {
    uint32_t is_last;
    uint32_t characters[PACKET_CHARACTERS];
} Packet;

static _Noreturn void raise_system_error(const char *what) {
    const char *reason = strerror(errno);
    raise_error("cannot ~a: ~a", string_from_utf8(what), string_from_utf8(reason));
}

static int check_int(Value value) {
    if (check_index(value) > INT32_MAX)
        raise_type_error(value, "(integer 0 2147483647)", "a process or a channel");
    return (int)as_fixnum(value);
}

// Processes

// The builtins below act only on a child of ours, so that a stray number can do no harm.
static pid_t check_child(Value value) {
    siginfo_t ignored;
    pid_t child = check_int(value);
    if (waitid(P_PID, (id_t)child, &ignored, WEXITED | WNOHANG | WNOWAIT) != 0)
        raise_error("~s is not a child process", value);
    return child;
}

BUILTIN(fork_process, "fork-process", "",
        "Makes a copy of this process, which cannot outlive it. Returns the copy's id (0 in the\n"
        "copy) and a channel to the other.") {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        raise_system_error("start a process");
    signal(SIGCHLD, SIG_DFL); // inherited as ignored, it would discard the child's status
    pid_t parent = getpid(), child = fork();
    if (child < 0) {
        close(ends[0]);
        close(ends[1]);
        raise_system_error("start a process");
    }
    close(ends[child != 0]);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(EXIT_FAILURE);
    } else {
        struct timeval patience = {.tv_sec = SEND_PATIENCE_SECONDS};
        setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    }
    return RETURN_VALUES(from_fixnum(child), from_fixnum(ends[child == 0]));
}

BUILTIN(end_process, "end-process", "status",
        "Flushes the open streams and ends this process with STATUS, running no cleanup forms.") {
    int status = check_int(args[0]);
    streams_finish();
    _exit(status);
}

BUILTIN(restart_process, "restart-process", "channel form",
        "Replaces this process with a new tilelisp, which evaluates the string FORM. It has\n"
        "CHANNEL for its channel number 3, and nothing else from here.") {
    const char *form = string_to_utf8(args[1]);
    int channel = dup2(check_int(args[0]), 3), nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (channel >= 0 && nowhere >= 0 && fcntl(channel, F_SETFD, 0) == 0 &&
        dup2(nowhere, STDIN_FILENO) >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0)
        execl("/proc/self/exe", "tilelisp", "-e", form, (char *)NULL);
    raise_system_error("start tilelisp afresh");
}

BUILTIN(reap_process, "reap-process", "id channel",
        "Kills the child ID unless it has ended, and closes CHANNEL. Returns its exit status,\n"
        ":FLOODED if it wrote past its limit, or the description of any other fatal signal.") {
    pid_t child = check_child(args[0]);
    int status = 0;
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    close(check_int(args[1]));
    if (!WIFSIGNALED(status)) return from_fixnum(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGXFSZ) return KEYWORD("FLOODED");
    return string_from_utf8(strsignal(WTERMSIG(status)));
}

BUILTIN(process_usage, "process-usage", "id",
        "Returns the seconds of processor time that the child ID has used, the bytes of memory\n"
        "that it holds, and whether it is now asleep.") {
    enum { STATE = 3, USER_TICKS = 14, SYSTEM_TICKS = 15, RESIDENT_PAGES = 24 }; // see proc(5)
    char path[32], line[1024] = "", *rest;
    snprintf(path, sizeof path, "/proc/%d/stat", (int)check_child(args[0]));
    FILE *file = fopen(path, "re");
    if (file == NULL) raise_system_error("watch a process");
    char *name_end = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    if (name_end == NULL) raise_system_error("watch a process");
    long fields[RESIDENT_PAGES + 1] = {0};
    rest = name_end + strlen(") S");
    for (int i = STATE + 1; i <= RESIDENT_PAGES; i++) fields[i] = strtol(rest, &rest, 10);
    double ticks = (double)(fields[USER_TICKS] + fields[SYSTEM_TICKS]);
    return RETURN_VALUES(make_double(ticks / (double)sysconf(_SC_CLK_TCK)),
                         from_fixnum(fields[RESIDENT_PAGES] * sysconf(_SC_PAGESIZE)),
                         from_bool(name_end[2] == 'S'));
}

BUILTIN(available_cores, "available-cores", "", "Returns how many cores this process may use.") {
    cpu_set_t cores;
    return from_fixnum(sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1);
}

// Channels

static bool send_packet(int channel, const Packet *packet, size_t length) {
    while (send(channel, packet, (1 + length) * sizeof(uint32_t), MSG_NOSIGNAL) < 0) {
        if (errno != EINTR) return false;
        poll_interrupt();
    }
    return true;
}

BUILTIN(send_text, "send-text", "channel string",
        "Sends STRING as one message. Returns NIL if the other end is not listening.") {
    int channel = check_int(args[0]);
    Text text = string_text(args[1]);
    Packet packet = {0};
    for (size_t sent = 0; !packet.is_last; sent += PACKET_CHARACTERS) {
        packet.is_last = text.length - sent <= PACKET_CHARACTERS;
        size_t length = packet.is_last ? text.length - sent : PACKET_CHARACTERS;
        for (size_t i = 0; i < length; i++) packet.characters[i] = text.characters[sent + i];
        if (!send_packet(channel, &packet, length)) return NIL;
    }
    return T;
}

BUILTIN(receive_piece, "receive-piece", "channel",
        "Returns the next piece of a message and whether it is the last, or NIL if the other end\n"
        "has closed CHANNEL.") {
    Packet packet;
    ssize_t size;
    while ((size = recv(check_int(args[0]), &packet, sizeof packet, 0)) < 0 && errno == EINTR)
        poll_interrupt();
    if (size < (ssize_t)sizeof packet.is_last) return NIL;
    Text text = {packet.characters, (size_t)size / sizeof(uint32_t) - 1};
    for (size_t i = 0; i < text.length; i++)
        if (text.characters[i] > LAST_CODE_POINT) text.characters[i] = '?';
    return RETURN_VALUES(string_from_text(text), from_bool(packet.is_last != 0));
}

BUILTIN(ready_channel, "ready-channel", "channels milliseconds",
        "Returns one of CHANNELS that has a piece waiting or is closed, or NIL if none has within\n"
        "MILLISECONDS.") {
    size_t length = list_length(args[0]), i = 0;
    struct pollfd *requests = allocate(length * sizeof *requests);
    FOR_EACH_CELL(cell, args[0]) requests[i++] = (struct pollfd){check_int(car(cell)), POLLIN, 0};
    poll(requests, length, check_int(args[1]));
    poll_interrupt();
    for (i = 0; i < length; i++)
        if (requests[i].revents != 0) return from_fixnum(requests[i].fd);
    return NIL;
}
