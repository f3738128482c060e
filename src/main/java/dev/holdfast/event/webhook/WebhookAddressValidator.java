package dev.holdfast.event.webhook;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.InvalidConfigurationException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.stream.Stream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.springframework.boot.http.client.InetAddressFilter;
import org.springframework.stereotype.Component;

/**
 * Decides where a webhook may point. It is also the HTTP client's resolver, so the addresses that it checks are the ones
 * connected to, whatever a name meant when it was registered.
 */
@Component
class WebhookAddressValidator extends SystemDefaultDnsResolver {
    private static final String PRIVATE_ADDRESS_MESSAGE =
            "leads to a private address that HOLDFAST_WEBHOOKS_ALLOWED_NETWORKS does not list";

    private static final class BlockedAddressException extends UnknownHostException {
        BlockedAddressException() {
            super("The URL " + PRIVATE_ADDRESS_MESSAGE);
        }
    }

    private final InetAddressFilter addressFilter;

    WebhookAddressValidator(WebhookProperties settings) {
        // These IPv6 ranges can carry an IPv4 address, or are deprecated private ranges.
        InetAddressFilter external = InetAddressFilter.externalAddresses().andNot("::/96", "2002::/16", "fec0::/10");
        try {
            addressFilter = settings.allowedNetworks().stream()
                    .map(InetAddressFilter::of)
                    .reduce(external, InetAddressFilter::or);
        } catch (IllegalArgumentException e) {
            throw new InvalidConfigurationException(
                    "HOLDFAST_WEBHOOKS_ALLOWED_NETWORKS is not understood: " + e.getMessage(),
                    "List addresses or ranges, as in 10.1.0.0/16,127.0.0.1");
        }
    }

    /** Rejects a URL that cannot or may not be called. */
    void validateUrl(String url) {
        try {
            resolve(parseUrl(url).getHost());
        } catch (UnknownHostException e) {
            // A name that is not known yet may be by the first delivery, which checks it again.
            if (e instanceof BlockedAddressException) {
                throw ApiException.invalid("url", PRIVATE_ADDRESS_MESSAGE);
            }
        }
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] addresses = super.resolve(host);
        if (!Stream.of(addresses).allMatch(this::isAllowed)) {
            throw new BlockedAddressException();
        }
        return addresses;
    }

    boolean isAllowed(InetAddress address) {
        return addressFilter.matches(address);
    }

    private static URI parseUrl(String url) {
        try {
            URI uri = new URI(url);
            if (!("https".equalsIgnoreCase(uri.getScheme()) || "http".equalsIgnoreCase(uri.getScheme()))
                    || uri.getHost() == null
                    || uri.getPort() == 0
                    || uri.getPort() > 65_535) {
                throw ApiException.invalid("url", "must be an http or https URL with a valid host and port");
            }
            if (uri.getRawUserInfo() != null) {
                throw ApiException.invalid("url", "must not hold a user name or password");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw ApiException.invalid("url", "must be a well-formed URL");
        }
    }
}
