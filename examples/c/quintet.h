/* GimliCipher, GimliHash and Chaskey-12 for C. Link with the release build of libquintet.a.
 *
 * Each pointer comes with the length of its buffer, and may be NULL only if that length is 0.
 * Buffers may overlap. The functions keep no state, do not allocate, and leave no secret on the
 * stack. After an error, every buffer is as it was. */

#ifndef QUINTET_H
#define QUINTET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define QUINTET_KEY_LEN 32
#define QUINTET_NONCE_LEN 16
#define QUINTET_TAG_LEN 16
#define QUINTET_DIGEST_LEN 32
#define QUINTET_MAC_KEY_LEN 16
#define QUINTET_MAC_TAG_LEN 16

/* Each function returns one of these. */
#define QUINTET_OK 0
#define QUINTET_NULL_POINTER (-1)
#define QUINTET_BAD_LENGTH (-2)
#define QUINTET_FORGED (-3)

#ifdef __GNUC__
#define QUINTET_MUST_CHECK __attribute__((warn_unused_result))
#else
#define QUINTET_MUST_CHECK
#endif

/* A packet is a header of header_len bytes, the text, and QUINTET_TAG_LEN bytes for the tag, all
 * initialised. This encrypts the text in place and writes the tag.
 * Never seal twice with the same key and nonce. */
QUINTET_MUST_CHECK int quintet_seal(const uint8_t *key, size_t key_len,
                                    const uint8_t *nonce, size_t nonce_len,
                                    uint8_t *packet, size_t packet_len, size_t header_len);

/* Verifies a packet and decrypts its text in place. */
QUINTET_MUST_CHECK int quintet_open(const uint8_t *key, size_t key_len,
                                    const uint8_t *nonce, size_t nonce_len,
                                    uint8_t *packet, size_t packet_len, size_t header_len);

/* Writes the digest of a message. */
QUINTET_MUST_CHECK int quintet_hash(const uint8_t *message, size_t message_len,
                                    uint8_t *digest, size_t digest_len);

/* Writes the tag of a message. */
QUINTET_MUST_CHECK int quintet_tag(const uint8_t *key, size_t key_len,
                                   const uint8_t *message, size_t message_len,
                                   uint8_t *tag, size_t tag_len);

/* Checks a tag in constant time, which memcmp does not. */
QUINTET_MUST_CHECK int quintet_verify(const uint8_t *key, size_t key_len,
                                      const uint8_t *message, size_t message_len,
                                      const uint8_t *tag, size_t tag_len);

#ifdef __cplusplus
}
#endif

#endif
