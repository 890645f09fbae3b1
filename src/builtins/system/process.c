// Child processes, and the channels over which the commands talk to them.
//
// A channel is a socket that carries code points, a word each, and a mark after each message. It is
// read a piece at a time, so a child that stops half-way can never block its parent.
#include "os/process.h"
#include "builtins/builtin.h"
#include "io/stream.h"
#include "number/number.h"
#include "object/text.h"
#include "os/files.h"
#include "os/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

// Systems queue so short a write whole, and so a word never arrives in part.
enum { WORDS_SENT_AT_ONCE = 512, WORDS_RECEIVED_AT_ONCE = 4096 };
enum { LAST_CODE_POINT = 0x10FFFF, END_OF_MESSAGE, SEND_PATIENCE_SECONDS = 60 };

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
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) raise_system_error("start a process");
    for (size_t i = 0; i < COUNT_OF(ends); i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); // inherited as ignored, it would discard the child's status
    pid_t parent = getpid(), child = fork();
    if (child < 0) {
        close(ends[0]);
        close(ends[1]);
        raise_system_error("start a process");
    }
    close(ends[child != 0]);
    if (child == 0) {
        streams_disown();
        os_end_with_parent();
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
    streams_finish(status != 0);
    _exit(status);
}

BUILTIN(restart_process, "restart-process", "channel form",
        "Replaces this process with a new tilelisp, which evaluates the string FORM. It has\n"
        "CHANNEL for its channel number 3, and nothing else from here.") {
    char *form = string_to_utf8(args[1]);
    if (!os_may_change_files()) raise_system_error("start tilelisp afresh"); // it would be free to
    int channel = dup2(check_int(args[0]), 3), nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (channel >= 0 && nowhere >= 0 && fcntl(channel, F_SETFD, 0) == 0 &&
        dup2(nowhere, STDIN_FILENO) >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0)
        os_restart((char *[]){"tilelisp", "-e", form, NULL});
    raise_system_error("start tilelisp afresh");
}

BUILTIN(detach_standard_streams, "detach-standard-streams", "",
        "Leaves standard input and output to this process's parent.") {
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nowhere < 0 || dup2(nowhere, STDIN_FILENO) < 0 || dup2(nowhere, STDOUT_FILENO) < 0)
        raise_system_error("open /dev/null");
    close(nowhere);
    return NIL;
}

BUILTIN(ask_process_to_end, "ask-process-to-end", "id",
        "Asks the child ID to end, which lets it put back any file that it is replacing.") {
    kill(check_child(args[0]), SIGTERM);
    return NIL;
}

BUILTIN(reap_process, "reap-process", "id channel",
        "Kills the child ID unless it has ended, and closes CHANNEL. Returns its exit status,\n"
        "or the description of the signal that ended it.") {
    pid_t child = check_child(args[0]);
    int status = 0;
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    close(check_int(args[1]));
    if (!WIFSIGNALED(status)) return from_fixnum(WEXITSTATUS(status));
    return string_from_utf8(strsignal(WTERMSIG(status)));
}

BUILTIN(process_usage, "process-usage", "id",
        "Returns the seconds of processor time that the child ID has used, the bytes of memory\n"
        "that it holds, and whether it is now asleep.") {
    ProcessUsage usage;
    if (!os_process_usage(check_child(args[0]), &usage)) raise_system_error("watch a process");
    return RETURN_VALUES(make_double(usage.seconds), from_size(usage.bytes),
                         from_bool(usage.is_asleep));
}

BUILTIN(available_cores, "available-cores", "", "Returns how many cores this process may use.") {
    return from_fixnum(os_cores());
}

BUILTIN(available_memory, "available-memory", "",
        "Returns how many bytes of memory could still be taken without swapping.") {
    return from_size(os_free_memory());
}

// Channels

static bool send_words(int channel, const uint32_t *words, size_t length) {
    while (send(channel, words, length * sizeof *words, 0) < 0) {
        if (errno != EINTR) return false;
        poll_interrupt();
    }
    return true;
}

BUILTIN(send_text, "send-text", "channel string",
        "Sends STRING as one message. Returns NIL if the other end is not listening.") {
    int channel = check_int(args[0]);
    Text text = string_text(args[1]);
    uint32_t words[WORDS_SENT_AT_ONCE];
    for (size_t next = 0, length; next <= text.length;) {
        for (length = 0; length < COUNT_OF(words) && next <= text.length; next++)
            words[length++] = next < text.length ? text.characters[next] : END_OF_MESSAGE;
        if (!send_words(channel, words, length)) return NIL;
    }
    return T;
}

BUILTIN(receive_piece, "receive-piece", "channel",
        "Returns the next piece of a message and whether it is the last, or NIL if the other end\n"
        "has closed CHANNEL.") {
    int channel = check_int(args[0]);
    uint32_t words[WORDS_RECEIVED_AT_ONCE];
    ssize_t size;
    while ((size = recv(channel, words, sizeof words, MSG_PEEK)) < 0 && errno == EINTR)
        poll_interrupt();
    if (size < (ssize_t)sizeof *words) return NIL;
    size_t waiting = (size_t)size / sizeof *words, length = 0;
    while (length < waiting && words[length] != END_OF_MESSAGE) length++;
    bool is_last = length < waiting;
    if (recv(channel, words, (length + is_last) * sizeof *words, 0) < 0) return NIL;
    for (size_t i = 0; i < length; i++)
        if (words[i] > LAST_CODE_POINT) words[i] = '?';
    return RETURN_VALUES(string_from_text((Text){words, length}), from_bool(is_last));
}

BUILTIN(ready_channel, "ready-channel", "channels milliseconds",
        "Returns one of CHANNELS that has a piece waiting or is closed, or NIL if none has within\n"
        "MILLISECONDS.") {
    size_t length = list_length(args[0]), i = 0;
    struct pollfd *requests = allocate(length * sizeof *requests);
    FOR_EACH_CELL(cell, args[0]) requests[i++] = (struct pollfd){check_int(car(cell)), POLLIN, 0};
    poll(requests, (nfds_t)length, check_int(args[1]));
    poll_interrupt();
    for (i = 0; i < length; i++)
        if (requests[i].revents != 0) return from_fixnum(requests[i].fd);
    return NIL;
}
