package dev.holdfast.platform.error;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A reason not to start, printed as the problem and its remedy instead of a stack trace. */
public final class InvalidConfigurationException extends RuntimeException {
    private final String problem;
    private final String remedy;

    public InvalidConfigurationException(String problem, String remedy) {
        super(problem + " " + remedy);
        this.problem = problem;
        this.remedy = remedy;
    }

    static final class Analyzer extends AbstractFailureAnalyzer<InvalidConfigurationException> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, InvalidConfigurationException cause) {
            return new FailureAnalysis(cause.problem, cause.remedy, cause);
        }
    }
}
