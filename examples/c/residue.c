/* Checks that no function leaves a secret on the stack. Each call runs on a stack of its own, with
 * one set of secrets and then another, and must leave the same bytes there. */

#define _XOPEN_SOURCE 600

#include "quintet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { KEY = QUINTET_KEY_LEN, MAC_KEY = QUINTET_MAC_KEY_LEN, NONCE = QUINTET_NONCE_LEN };

static uint8_t key[KEY], nonce[NONCE], packet[100], output[QUINTET_DIGEST_LEN], stack[1 << 16];
static const uint8_t forged[QUINTET_MAC_TAG_LEN];

static int seal(void) { return quintet_seal(key, KEY, nonce, NONCE, packet, sizeof packet, 9); }
static int unseal(void) { return quintet_open(key, KEY, nonce, NONCE, packet, sizeof packet, 9); }
static int reject(void) { return quintet_open(key, KEY, nonce, NONCE, packet, sizeof packet, 8); }
static int no_room(void) { return quintet_seal(key, KEY, nonce, NONCE, packet, 1, 0); }
static int hash(void) { return quintet_hash(key, KEY, output, sizeof output); }
static int tag(void) { return quintet_tag(key, MAC_KEY, packet, 40, output, sizeof forged); }
static int verify(void) { return quintet_verify(key, MAC_KEY, packet, 40, output, sizeof forged); }
static int refuse(void) { return quintet_verify(key, MAC_KEY, packet, 40, forged, sizeof forged); }
static int short_tag(void) { return quintet_verify(key, MAC_KEY, packet, 40, forged, 1); }

/* A deliberate leak, which the search must notice. */
static int control(void) {
    volatile uint8_t frame[64];
    frame[0] = key[0];
    return frame[0] ^ key[0];
}

static const struct {
    const char *name;
    int (*call)(void);
    int status;
} calls[] = {
    {"seal", seal, QUINTET_OK},
    {"open", unseal, QUINTET_OK},
    {"a rejected open", reject, QUINTET_FORGED},
    {"a seal without room", no_room, QUINTET_BAD_LENGTH},
    {"hash", hash, QUINTET_OK},
    {"tag", tag, QUINTET_OK},
    {"verify", verify, QUINTET_OK},
    {"a rejected verify", refuse, QUINTET_FORGED},
    {"a verify with a short tag", short_tag, QUINTET_BAD_LENGTH},
    {"the control", control, 0},
};

static size_t chosen;
static int status;
static ucontext_t caller, start;

static void enter(void) { status = calls[chosen].call(); }

/* Every run begins with the registers in `start`, so none of them differs between runs. */
static void run(uint8_t secret) {
    memset(key, secret, sizeof key);
    memset(packet, secret, sizeof packet);
    int ready = seal() == QUINTET_OK && tag() == QUINTET_OK;
    memset(stack, 0, sizeof stack);
    start.uc_stack.ss_sp = stack;
    start.uc_stack.ss_size = sizeof stack;
    start.uc_link = &caller;
    makecontext(&start, enter, 0);
    if (!ready || swapcontext(&caller, &start) != 0 || status != calls[chosen].status) {
        fprintf(stderr, "%s did not run as it should\n", calls[chosen].name);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    static uint8_t first[sizeof stack];
    static int faults;
    getcontext(&start);
    for (chosen = 0; chosen < sizeof calls / sizeof *calls; chosen++) {
        run(0x3c);
        memcpy(first, stack, sizeof stack);
        run(0xa5);
        int leaks = memcmp(first, stack, sizeof stack) != 0;
        if (leaks != (calls[chosen].call == control)) {
            const char *what = leaks ? "leaves a secret on the stack" : "went unnoticed";
            fprintf(stderr, "%s %s\n", calls[chosen].name, what);
            faults++;
        }
    }
    if (faults) {
        return EXIT_FAILURE;
    }
    puts("no call from C leaves a secret on the stack");
    return EXIT_SUCCESS;
}
