//! The list itself, with one line for each algorithm.

#[cfg(feature = "reference")]
use crate::references::*;
use crate::{DeriveKey, ExpandSeed, InPlace, Probe, types::*};

// The columns: a name for tests; the type, and the call if it stands for one; its kind and its further abilities; `featured` if the
// manual's tables have a row for it; its known answers; its vector file; its reference.
registry! { $
    chaskey_8: Chaskey8, mac [mac_batch] featured, CHASKEY_8, "chaskey-8", chaskey(8);
    chaskey_12: Chaskey12, mac [mac_batch] featured, CHASKEY_12, "chaskey-12", chaskey(12);
    chaskey_12_64: Chaskey12<U8>, mac [mac_batch], CHASKEY_12, "chaskey-12", chaskey(12);
    chaskey_lts: ChaskeyLts, mac [mac_batch] featured, CHASKEY_LTS, "chaskey-lts", chaskey(16);
    chaskey_lts_32: ChaskeyLts<U4>, mac [mac_batch], CHASKEY_LTS, "chaskey-lts", chaskey(16);

    gimli_hash: GimliHash, hash [digest_batch] featured, GIMLI_HASH, "gimli-hash", sponge(gimli::NIST);
    gimli_hash_2017: GimliHash2017, hash [digest_batch], GIMLI_XOF_2017, "gimli-xof-2017", sponge(gimli::PAPER);
    gimli_xof: GimliXof, xof [], GIMLI_XOF, "gimli-xof", sponge(gimli::NIST);
    gimli_xof_2017: GimliXof2017, xof [], GIMLI_XOF_2017, "gimli-xof-2017", sponge(gimli::PAPER);
    gimli_cipher: GimliCipher, aead [incremental aead_batch vectored] featured, GIMLI_CIPHER, "gimli-cipher", sealed(gimli::cipher);
    gimli_cipher_64: TruncatedGimliCipher<U8>, aead [incremental aead_batch vectored], GIMLI_CIPHER, "gimli-cipher", sealed(gimli::cipher);
    gimli_rng: GimliRng, rng [], GIMLI_RNG, "gimli-rng", gimli_rng_call;
    hydrogen_hash: hydrogen::Hash, hydrogen [], HYDROGEN_HASH, "hydrogen-hash", hydrogen_hash;
    hydrogen_mac: hydrogen::KeyedHash, mac [], HYDROGEN_MAC, "hydrogen-mac", hydrogen_hash;
    hydrogen_mac_128: hydrogen::KeyedHash<U16>, mac [], HYDROGEN_MAC_128, "hydrogen-mac", hydrogen_hash;
    hydrogen_kdf: DeriveKey as "hydrogen::derive_key", hydrogen [], HYDROGEN_KDF, "hydrogen-kdf", hydrogen_kdf;
    hydrogen_secretbox: hydrogen::SecretBox, hydrogen [], HYDROGEN_SECRETBOX, "hydrogen-secretbox", secretbox;
    hydrogen_in_place: InPlace as "hydrogen::SecretBox::seal_in_place", hydrogen [], HYDROGEN_SECRETBOX, "hydrogen-secretbox", secretbox;
    hydrogen_probe: Probe as "hydrogen::SecretBox::probe", hydrogen [], HYDROGEN_PROBE, "hydrogen-probe", probe;
    hydrogen_seed: ExpandSeed as "hydrogen::expand_seed", hydrogen [], HYDROGEN_SEED, "hydrogen-seed", expanded;

    ace_hash_256: AceHash256, hash [digest_batch] featured, ACE_H_256, "ace-h-256", hashed(ace::h_256);
    ace_ae_128: AceAe128, aead [incremental aead_batch vectored] featured, ACE_AE_128, "ace-ae-128", sealed(ace::ae_128);
    ace_ae_128_96: TruncatedAceAe128<U12>, aead [incremental aead_batch vectored], ACE_AE_128, "ace-ae-128", sealed(ace::ae_128);

    koala_128: Koala128, prf [], KOALA_128, "koala-prf", with_id(koala::prf);
    koala_192: Koala192, prf [], KOALA_192, "koala-prf", with_id(koala::prf);
    koala_257: Koala257, prf [], KOALA_257, "koala-prf", kirby;
    koala_128_mac: Koala128Mac, mac [mac_batch] featured, KOALA_128_MAC, "koala-mac", with_id(koala::mac);
    koala_128_mac_64: Koala128Mac<U8>, mac [mac_batch], KOALA_128_MAC, "koala-mac", with_id(koala::mac);
    koala_192_mac: Koala192Mac, mac [mac_batch], KOALA_192_MAC, "koala-mac", with_id(koala::mac);
    koala_192_mac_152: Koala192Mac<U19>, mac [mac_batch], KOALA_192_MAC, "koala-mac", with_id(koala::mac);
    koala_128_stream: Koala128Stream, stream [] featured, KOALA_128_STREAM, "koala-stream", koala_stream;
    koala_192_stream: Koala192Stream, stream [], KOALA_192_STREAM, "koala-stream", koala_stream;

    lol_mini: LolMini, stream [stream_batch] featured, LOL_MINI, "lol-mini", keystream(lol::mini);
    lol_double: LolDouble, stream [stream_batch] featured, LOL_DOUBLE, "lol-double", keystream(lol::double);
    lol_rng: LolRng, rng [], LOL_RNG, "lol-rng", lol_rng_call;
    lol_mini_gcm: LolMiniGcm, aead [incremental aead_batch vectored gmac] featured, LOL_MINI_GCM, "lol-mini-gcm", over(gcm, lol::mini);
    lol_mini_gcm_96: LolMiniGcm<U12>, aead [incremental aead_batch vectored gmac], LOL_MINI_GCM, "lol-mini-gcm", over(gcm, lol::mini);
    lol_double_gcm: LolDoubleGcm, aead [incremental aead_batch vectored gmac] featured, LOL_DOUBLE_GCM, "lol-double-gcm", over(gcm, lol::double);
    lol_double_gcm_120: LolDoubleGcm<U15>, aead [incremental aead_batch vectored gmac], LOL_DOUBLE_GCM, "lol-double-gcm", over(gcm, lol::double);
    lol_mini_nmh: LolMiniNmh, aead [aead_batch vectored] featured, LOL_MINI_NMH, "lol-mini-nmh", over(nmh, lol::mini);
    lol_double_nmh: LolDoubleNmh, aead [aead_batch vectored] featured, LOL_DOUBLE_NMH, "lol-double-nmh", over(nmh, lol::double);
    lol_double_nmh_256: LolDoubleNmh256, aead [], LOL_DOUBLE_NMH_256, "lol-double-nmh-256", over(nmh_256, lol::double);

    stream_gcm_lol: StreamGcm<LolMini>, aead [], LOL_MINI_GCM, "lol-mini-gcm", over(gcm, lol::mini);
    stream_nmh_lol: StreamNmh<LolDouble>, aead [], LOL_DOUBLE_NMH, "lol-double-nmh", over(nmh, lol::double);
    stream_gcm_koala: StreamGcm<Koala128Stream>, aead [], KOALA_128_GCM, "koala-gcm", over(gcm, koala_keystream);
    stream_nmh_koala: StreamNmh<Koala128Stream>, aead [], KOALA_128_NMH, "koala-nmh", over(nmh, koala_keystream);
}
