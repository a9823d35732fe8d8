/* Preloaded into the command, it stands for another machine. MOCK_ROOT is a folder that holds its
   /proc and /sys, and MOCK_UNSUPPORTED names the calls that its file system lacks. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int lacks(const char *call, int error) {
    const char *calls = getenv("MOCK_UNSUPPORTED");
    if (!calls || !strstr(calls, call)) return 0;
    errno = error;
    return 1;
}

int flock(int file, int how) { return lacks("flock", ENOLCK) ? -1 : syscall(SYS_flock, file, how); }
int fchmod(int file, int mode) { return lacks("fchmod", EPERM) ? -1 : syscall(SYS_fchmod, file, mode); }
int fsync(int file) { return lacks("fsync", EINVAL) ? -1 : syscall(SYS_fsync, file); }

int open64(const char *path, int flags, int mode) {
    const int working_folder = -100;
    const char *root = getenv("MOCK_ROOT");
    char moved[4096];
    if (root && (!strncmp(path, "/proc/", 6) || !strncmp(path, "/sys/", 5))) {
        snprintf(moved, sizeof moved, "%s%s", root, path);
        path = moved;
    }
    return syscall(SYS_openat, working_folder, path, flags, mode);
}
