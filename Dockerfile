FROM eclipse-temurin:25-jdk AS build
WORKDIR /build
COPY .mvn .mvn
COPY mvnw pom.xml ./
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw --batch-mode --no-transfer-progress package -Dmaven.test.skip=true
RUN java -Djarmode=tools -jar target/holdfast.jar extract --destination extracted

FROM eclipse-temurin:25-jre
# curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin holdfast \
    && install -d -o holdfast -g holdfast -m 700 /data
COPY --from=build /build/extracted /app
# The cache is valid only for this JVM, these options and this class path. Training starts on a temporary database.
# Cached adapters are machine code for the CPU that built the image, so they are left out.
ENV JDK_JAVA_OPTIONS="-XX:+UseParallelGC -XX:+UseCompactObjectHeaders -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:MaxRAMPercentage=75 -XX:+ExitOnOutOfMemoryError"
RUN java -XX:AOTCacheOutput=/app/holdfast.aot -Dspring.context.exit=onRefresh -jar /app/holdfast.jar --holdfast.data-dir=/tmp/training \
    && rm -r /tmp/training
USER 10001

# On the embedded database the service listens on loopback, which no published port would reach.
ENV SERVER_ADDRESS=0.0.0.0 HOLDFAST_DATA_DIR=/data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
    CMD curl --fail --silent "http://127.0.0.1:${SERVER_PORT:-8080}/actuator/health/readiness" || exit 1
ENTRYPOINT ["java", "-XX:AOTCache=/app/holdfast.aot", "-jar", "/app/holdfast.jar"]
