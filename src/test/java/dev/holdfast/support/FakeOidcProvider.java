package dev.holdfast.support;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID provider on loopback, with as much as a resource server needs: discovery and signing keys. */
public final class FakeOidcProvider implements AutoCloseable {
    public static final String AUDIENCE = "holdfast";
    private static final Supplier<FakeOidcProvider> SHARED = SingletonSupplier.of(() -> new FakeOidcProvider().start());

    private final int port = PortAllocator.allocatePort();
    private final List<RSAKey> keys =
            new CopyOnWriteArrayList<>(List.of(generateKey(UUID.randomUUID().toString())));
    private final List<JWK> publishedKeys = new CopyOnWriteArrayList<>(keys);
    private final AtomicInteger keyRequests = new AtomicInteger();
    private HttpServer server;

    /** The one that {@link AbstractIntegrationTest} trusts. Never stop it. */
    public static FakeOidcProvider getSharedInstance() {
        return SHARED.get();
    }

    public FakeOidcProvider start() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext(
                "/.well-known/openid-configuration",
                call -> sendJson(call, Map.of("issuer", getIssuer(), "jwks_uri", getIssuer() + "/keys")));
        server.createContext("/keys", call -> {
            keyRequests.incrementAndGet();
            sendJson(call, new JWKSet(List.copyOf(publishedKeys)).toJSONObject());
        });
        server.start();
        return this;
    }

    /** Instead of starting: accepts connections at its address, and never responds. */
    public ServerSocket listenWithoutResponding() throws IOException {
        var socket = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
        socket.setSoTimeout(60_000);
        return socket;
    }

    public Map<String, String> getSettings() {
        return Map.of(
                "spring.security.oauth2.resourceserver.jwt.issuer-uri",
                getIssuer(),
                "spring.security.oauth2.resourceserver.jwt.audiences",
                AUDIENCE);
    }

    /** Valid for long, because tests move the clock. */
    public Map<String, Object> createClaims(String customerId) {
        long expiry = Instant.now().plus(Duration.ofDays(36_500)).getEpochSecond();
        return Map.of("iss", getIssuer(), "aud", AUDIENCE, "sub", customerId, "exp", expiry);
    }

    public String createToken(String customerId) {
        return signToken(createClaims(customerId));
    }

    public String signToken(Map<String, Object> claims) {
        return signToken(claims, "JWT", getSigningKey());
    }

    public static String signToken(Map<String, Object> claims, String type, RSAKey key) {
        var header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .type(new JOSEObjectType(type))
                .keyID(key.getKeyID());
        String json = JsonMapper.shared()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(claims);
        var token = new JWSObject(header.build(), new Payload(json));
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    public RSAKey getSigningKey() {
        return keys.get(keys.size() - 1);
    }

    /** Signs with a new key from now on, and still publishes the old ones. */
    public void rotateKey() {
        RSAKey key = generateKey(UUID.randomUUID().toString());
        publishedKeys.add(key);
        keys.add(key);
    }

    /** Publishes {@code key} beside the others. The signing key stays the same. */
    public void publishKey(TestSigningKey key) {
        publishedKeys.add(key.jwk());
    }

    public void removePublishedKeys() {
        publishedKeys.clear();
    }

    public static RSAKey generateKey(String id) {
        try {
            return new RSAKeyGenerator(2048).keyID(id).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public int getKeyRequestCount() {
        return keyRequests.get();
    }

    public String getIssuer() {
        return "http://" + PortAllocator.LOOPBACK + ":" + port;
    }

    private static void sendJson(HttpExchange call, Object json) throws IOException {
        try (call) {
            byte[] body = JsonMapper.shared().writeValueAsBytes(json);
            call.getResponseHeaders().set("Content-Type", "application/json");
            call.sendResponseHeaders(200, body.length);
            call.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        if (server != null) {
            server.stop(0);
        }
    }
}
