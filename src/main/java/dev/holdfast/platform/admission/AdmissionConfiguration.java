package dev.holdfast.platform.admission;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class AdmissionConfiguration {
    /** After a timeout Tomcat would go on reading the body, in order to discard it, for as long as bytes trickle in. */
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> timedOutConnectionCloser() {
        return factory -> factory.addContextValves(new ValveBase(/* asyncSupported= */ true) {
            @Override
            public void invoke(Request request, Response response) throws IOException, ServletException {
                getNext().invoke(request, response);
                if (response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT) {
                    request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
                }
            }
        });
    }

    /** The settings of Tomcat that Spring Boot has no property for. */
    @Bean
    TomcatConnectorCustomizer connectorCustomizer(OrderBacklogGate gate) {
        return connector -> {
            connector.getProtocolHandler().setExecutor(new RequestExecutor(gate));
            // Every open connection keeps both, and thousands may be open.
            connector.setProperty("socket.appReadBufSize", "2048");
            connector.setProperty("socket.appWriteBufSize", "4096");
            // No file is served from disk.
            connector.setProperty("useSendfile", "false");
            // A customer id in a path may have an encoded slash, as some identity providers' do. It stays in its
            // segment.
            connector.setEncodedSolidusHandling("passthrough");
            connector.setEncodedReverseSolidusHandling("passthrough");
        };
    }
}
