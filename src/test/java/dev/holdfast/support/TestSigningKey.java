package dev.holdfast.support;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;

/** A signing key for one algorithm. {@code ed25519Key} is set for EdDSA, which Nimbus cannot sign without Tink. */
public record TestSigningKey(JWSAlgorithm algorithm, JWK jwk, PrivateKey ed25519Key) {
    public static TestSigningKey generateKey(JWSAlgorithm algorithm) throws GeneralSecurityException, JOSEException {
        String id = UUID.randomUUID().toString();
        if (JWSAlgorithm.Family.ED.contains(algorithm)) {
            KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
            byte[] encoded = pair.getPublic().getEncoded();
            Base64URL rawKey = Base64URL.encode(Arrays.copyOfRange(encoded, encoded.length - 32, encoded.length));
            return new TestSigningKey(
                    algorithm,
                    new OctetKeyPair.Builder(Curve.Ed25519, rawKey)
                            .keyID(id)
                            .algorithm(algorithm)
                            .build(),
                    pair.getPrivate());
        }
        var generator = JWSAlgorithm.Family.EC.contains(algorithm)
                ? new ECKeyGenerator(Curve.forJWSAlgorithm(algorithm).iterator().next())
                : new RSAKeyGenerator(2048);
        return new TestSigningKey(
                algorithm, generator.keyID(id).algorithm(algorithm).generate(), null);
    }

    public String signToken(Map<String, Object> claims) throws GeneralSecurityException, JOSEException {
        var token = new JWSObject(
                new JWSHeader.Builder(algorithm).keyID(jwk.getKeyID()).build(), new Payload(claims));
        if (ed25519Key == null) {
            token.sign(new DefaultJWSSignerFactory().createJWSSigner(jwk, algorithm));
            return token.serialize();
        }
        Signature signer = Signature.getInstance("Ed25519");
        signer.initSign(ed25519Key);
        signer.update(token.getSigningInput());
        return new String(token.getSigningInput(), US_ASCII) + "." + Base64URL.encode(signer.sign());
    }
}
