/* sandbox PROGRAM [ARGUMENT]...
 *
 * Starts a program under a strict judge's rules for C++, on x86-64 Linux: 15000 KiB of address
 * space, and death by SIGSYS for any system call that QingdaoU Judger or HUSTOJ forbids.
 */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static const unsigned ALLOWED[] = {
    /* Starting and ending. */
    SYS_execve, SYS_arch_prctl, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prlimit64,
    SYS_getrandom, SYS_futex, SYS_clock_gettime, SYS_exit_group,
    /* Memory. */
    SYS_brk, SYS_mmap, SYS_mprotect, SYS_munmap,
    /* Files. */
    SYS_access, SYS_readlink, SYS_open, SYS_openat, SYS_fstat, SYS_newfstatat, SYS_lseek, SYS_read,
    SYS_pread64, SYS_write, SYS_writev, SYS_close,
};
enum { CALLS = sizeof ALLOWED / sizeof *ALLOWED, FAILED = 125 };

static int restrict_calls(void) {
    /* Load the call's number, jump to the last instruction on any match, and otherwise kill. */
    struct sock_filter code[CALLS + 3] = {
        [0] = {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(struct seccomp_data, nr)},
        [CALLS + 1] = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_KILL_PROCESS},
        [CALLS + 2] = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
    };
    for (unsigned i = 0; i < CALLS; i++) {
        code[1 + i] = (struct sock_filter){BPF_JMP | BPF_JEQ | BPF_K, CALLS - i, 0, ALLOWED[i]};
    }
    struct sock_fprog filter = {CALLS + 3, code};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

int main(int argc, char **argv) {
    const struct rlimit memory = {15000 * 1024, 15000 * 1024}, no_core = {0, 0};
    if (argc < 2) {
        fputs("sandbox: name a program\n", stderr);
        return FAILED;
    }
    if (!setrlimit(RLIMIT_AS, &memory) && !setrlimit(RLIMIT_CORE, &no_core) && !restrict_calls()) {
        execv(argv[1], argv + 1);
    }
    perror("sandbox");
    return FAILED;
}
