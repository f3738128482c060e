package dev.holdfast.platform.security.jwt;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.impl.BaseJWSProvider;
import com.nimbusds.jose.crypto.impl.CriticalHeaderParamsDeferral;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.ByteUtils;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Set;

/** Verifies with the JDK's Ed25519. Nimbus's own verifier needs Tink, and its JWT processor cannot create it. */
final class Ed25519Verifier extends BaseJWSProvider implements JWSVerifier {
    private static final String ALGORITHM = "Ed25519";

    /** The DER bytes of a SubjectPublicKeyInfo that precede the 32 bytes of the key (RFC 8410). */
    private static final byte[] KEY_INFO_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    private final PublicKey key;

    Ed25519Verifier(PublicKey key) {
        super(Set.of(JWSAlgorithm.EdDSA, JWSAlgorithm.Ed25519));
        this.key = key;
    }

    static PublicKey decodePublicKey(byte[] rawKey) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM)
                .generatePublic(new X509EncodedKeySpec(ByteUtils.concat(KEY_INFO_PREFIX, rawKey)));
    }

    @Override
    public boolean verify(JWSHeader header, byte[] signingInput, Base64URL signature) throws JOSEException {
        if (!new CriticalHeaderParamsDeferral().headerPasses(header)) {
            return false;
        }
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(key);
            verifier.update(signingInput);
            return verifier.verify(signature.decode());
        } catch (SignatureException malformedSignature) {
            return false;
        } catch (InvalidKeyException | NoSuchAlgorithmException e) {
            throw new JOSEException("The provider's Ed25519 key is unusable", e);
        }
    }
}
