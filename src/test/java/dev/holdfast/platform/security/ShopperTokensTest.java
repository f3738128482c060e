package dev.holdfast.platform.security;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.MACSigner;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.TestSigningKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import tools.jackson.databind.JsonNode;

class ShopperTokensTest extends AbstractIntegrationTest {
    private final FakeOidcProvider provider = FakeOidcProvider.getSharedInstance();
    private final Map<String, Object> claims = provider.createClaims(createUniqueName("shopper"));

    @ParameterizedTest
    @ValueSource(strings = {"JWT", "at+jwt"})
    void theSubjectIsTheCustomer(String type) {
        JsonNode order = anonymous
                .withToken(FakeOidcProvider.signToken(claims, type, provider.getSigningKey()))
                .post("/orders", Map.of("items", List.of(shop.createProduct(1).withQuantity(1))))
                .expectStatus(201);

        assertThat(order.get("customerId").asString()).isEqualTo(claims.get("sub"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iss", "aud", "exp", "sub"})
    void aTokenNeedsEachOfItsClaims(String claim) {
        var incompleteClaims = new HashMap<>(claims);
        incompleteClaims.remove(claim);

        assertRefused(provider.signToken(incompleteClaims));
        assertRefused(provider.signToken(withField(claims, claim, null)));
    }

    @Test
    void aTokenFromAnotherIssuerOrForAnotherServiceIsRejected() {
        assertRefused(provider.signToken(withField(claims, "iss", claims.get("iss") + "/other")));
        assertRefused(provider.signToken(withField(claims, "aud", "billing")));
        sendWithToken(provider.signToken(withField(claims, "aud", List.of("billing", FakeOidcProvider.AUDIENCE))))
                .expectStatus(200);
    }

    @Test
    void aTokenIsAcceptedOnlyWithinItsValidityPeriod() {
        long now = clock.instant().getEpochSecond();

        assertRefused(provider.signToken(withField(claims, "exp", now - 120)));
        assertRefused(provider.signToken(withField(claims, "nbf", now + 3_600)));
        sendWithToken(provider.signToken(withField(claims, "exp", now + 3_600))).expectStatus(200);
    }

    @Test
    void theSubjectMustBeUsableAsACustomerId() {
        for (String subject : List.of("", " ", "x".repeat(129), "a\0b", "a" + (char) 0xD800)) {
            assertRefused(provider.createToken(subject));
        }
        sendWithToken(provider.createToken("x".repeat(128))).expectStatus(200);
        sendWithToken(provider.createToken("auth0|김😀")).expectStatus(200);
    }

    @Test
    void onlyTheProvidersSignatureIsAccepted() throws Exception {
        var symmetric = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims));
        symmetric.sign(new MACSigner(provider.getSigningKey().toPublicKey().getEncoded()));

        assertRefused(symmetric.serialize());
        assertRefused(new PlainObject(new Payload(claims)).serialize());
        assertRefused(FakeOidcProvider.signToken(
                claims,
                "JWT",
                FakeOidcProvider.generateKey(provider.getSigningKey().getKeyID())));
        assertRefused("not.a.token");
    }

    @Test
    void noClaimElevatesAShoppersRole() {
        var adminClaims = new HashMap<>(provider.createClaims("admin"));
        List.of("scope", "scp", "role", "roles", "authorities").forEach(claim -> adminClaims.put(claim, "admin"));
        ApiClient shopper = anonymous.withToken(provider.signToken(adminClaims));

        shopper.get("/admin/ledger").expectProblem(403, "FORBIDDEN");
        shopper.get("/orders?customerId=other").expectProblem(403, "FORBIDDEN");
        shopper.withRootPath().get("/actuator/prometheus").expectProblem(403, "FORBIDDEN");
    }

    @Test
    void theProviderCanRotateItsKey() {
        String before = provider.signToken(claims);
        sendWithToken(before).expectStatus(200);

        provider.rotateKey();

        String after = provider.signToken(claims);
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> sendWithToken(after).expectStatus(200));
        sendWithToken(before).expectStatus(200);
    }

    @Test
    void theProviderCanAddKeysOfOtherAlgorithms() throws Exception {
        sendWithToken(provider.signToken(claims)).expectStatus(200);
        var keys = new ArrayList<TestSigningKey>();
        for (String algorithm : List.of("PS256", "RS512", "ES256", "ES384", "EdDSA", "Ed25519")) {
            keys.add(TestSigningKey.generateKey(JWSAlgorithm.parse(algorithm)));
        }

        keys.forEach(provider::publishKey);

        for (TestSigningKey key : keys) {
            String token = key.signToken(claims);
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> sendWithToken(token).expectStatus(200));
            String signingInput = token.substring(0, token.lastIndexOf('.'));
            String otherToken = key.signToken(provider.createClaims("other"));
            assertRefused(signingInput + otherToken.substring(otherToken.lastIndexOf('.')));
            assertRefused(signingInput + ".AAAA");
            assertRefused(key.signToken(withField(claims, "aud", "billing")));
        }
        assertRefused(new TestSigningKey(JWSAlgorithm.RS256, keys.getFirst().jwk(), null).signToken(claims));
        sendWithToken(provider.signToken(claims)).expectStatus(200);
    }

    @Test
    void unknownKeyIdsDoNotEachCostTheProviderACall() {
        String token = FakeOidcProvider.signToken(claims, "JWT", FakeOidcProvider.generateKey("unknown"));
        int before = provider.getKeyRequestCount();

        for (int i = 0; i < 50; i++) {
            assertRefused(token);
        }

        assertThat(provider.getKeyRequestCount() - before).isLessThan(25);
    }

    @Test
    void noDefaultLoginPagePasswordOrFilterChainIsConfigured(@Autowired ApplicationContext context) {
        assertThat(context.getBeanNamesForType(SecurityFilterChain.class))
                .containsExactlyInAnyOrder(
                        "managementPortFilterChain", "actuatorFilterChain", "consoleFilterChain", "apiFilterChain");
        assertThat(context.getBeanNamesForType(UserDetailsService.class)).isEmpty();
        anonymous.withRootPath().get("/login").expectProblem(404);
    }

    private ApiResponse sendWithToken(String token) {
        return anonymous.withToken(token).get("/orders");
    }

    private void assertRefused(String token) {
        ApiResponse response = sendWithToken(token);
        response.expectProblem(401, "UNAUTHENTICATED");
        assertThat(response.body()).doesNotContain(token);
    }
}
