package dev.holdfast.platform.security.jwt;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Selects the provider's keys for a token of any asymmetric algorithm. Spring Security's selector fixes the algorithms at
 * the first token, and has no EdDSA. A key that declares an algorithm is selected only for that one.
 */
public final class PublicKeySelector implements JWSKeySelector<SecurityContext> {
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512,
            JWSAlgorithm.EdDSA,
            JWSAlgorithm.Ed25519);

    private final JWKSource<SecurityContext> keySource;

    public PublicKeySelector(JWKSource<SecurityContext> keySource) {
        this.keySource = keySource;
    }

    @Override
    public List<PublicKey> selectJWSKeys(JWSHeader header, @Nullable SecurityContext context)
            throws KeySourceException {
        JWSAlgorithm algorithm = JWSAlgorithm.parse(header.getAlgorithm().getName());
        if (!ALGORITHMS.contains(algorithm)) {
            return List.of();
        }
        JWKMatcher matcher = new JWKMatcher.Builder()
                .keyType(KeyType.forAlgorithm(algorithm))
                .keyID(header.getKeyID())
                .keyUses(KeyUse.SIGNATURE, null)
                .algorithms(algorithm, null)
                .curves(
                        JWSAlgorithm.Family.ED.contains(algorithm)
                                ? Set.of(Curve.Ed25519)
                                : Curve.forJWSAlgorithm(algorithm))
                .build();
        List<PublicKey> keys = new ArrayList<>();
        for (JWK key : keySource.get(new JWKSelector(matcher), context)) {
            try {
                keys.add(
                        key instanceof OctetKeyPair pair
                                ? Ed25519Verifier.decodePublicKey(pair.getDecodedX())
                                : ((AsymmetricJWK) key).toPublicKey());
            } catch (JOSEException | GeneralSecurityException e) {
                throw new KeySourceException("The provider's key " + key.getKeyID() + " is malformed", e);
            }
        }
        return List.copyOf(keys);
    }
}
