package dev.holdfast.console.web;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.ShopCurrency;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class ConsoleMvcConfiguration implements WebMvcConfigurer, HandlerMethodArgumentResolver {
    private final PageContextInterceptor pageContext;
    private final LocalizedNumberParser numbers;

    ConsoleMvcConfiguration(PageContextInterceptor pageContext, ShopCurrency currency) {
        this.pageContext = pageContext;
        this.numbers = new LocalizedNumberParser(currency.getCode());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(pageContext).addPathPatterns("/console/**").order(Ordered.HIGHEST_PRECEDENCE);
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/", "/console");
        registry.addRedirectViewController("/console/", "/console");
    }

    @Bean
    FilterRegistrationBean<ExpectedVersionFilter> expectedVersionFilter() {
        var registration = new FilterRegistrationBean<>(new ExpectedVersionFilter());
        registration.addUrlPatterns("/console/*");
        return registration;
    }

    @Override
    public void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        handlers.add(new FormSuccessHandler());
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == FormParameters.class;
    }

    @Override
    public FormParameters resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        return new FormParameters(requireNonNull(web.getNativeRequest(HttpServletRequest.class)), numbers);
    }
}
