package dev.holdfast.inventory.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.RedissonFasterMultiLock;
import org.redisson.api.RFuture;
import org.redisson.api.RLock;
import org.redisson.api.redisnode.RedisNode;
import org.redisson.api.redisnode.RedisNodes;
import org.redisson.client.codec.Codec;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.RedisCommand;
import org.redisson.command.CommandAsyncExecutor;
import org.redisson.command.CommandAsyncService;
import org.redisson.config.Config;
import org.redisson.misc.Hash;

/** A connected Redisson client, reduced to what the lock needs. */
final class RedisLockClient implements AutoCloseable {
    private final Redisson redisson;
    private final CommandAsyncExecutor executor;

    private RedisLockClient(Config config) {
        redisson = (Redisson) Redisson.create(config);
        executor = new MasterOnlyExecutor(redisson.getCommandExecutor());
    }

    /** Blocks until it is connected. A failed client is closed, as it would keep a Sentinel's outdated master. */
    static RedisLockClient connect(RedisConfig config) {
        var client = new RedisLockClient(config.redisson());
        try {
            Config cluster = config.clusterAlternative();
            // Triggers the lazy connection.
            client.executor.getConnectionManager().getEntrySet();
            if (cluster == null || !client.isClusterNode()) {
                return client;
            }
            client.close();
            return connect(new RedisConfig(cluster, null));
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    /** Redisson's detection also matches a sharding proxy, which is addressed as a single server. */
    private boolean isClusterNode() {
        return redisson.getServiceManager().isClusterSetup()
                && "1"
                        .equals(redisson.getRedisNodes(RedisNodes.SINGLE)
                                .getInstance()
                                .info(RedisNode.InfoSection.CLUSTER)
                                .get("cluster_enabled"));
    }

    String getMode() {
        Config config = redisson.getConfig();
        if (config.isSentinelConfig()) {
            return "sentinel";
        }
        return config.isClusterConfig() ? "cluster" : "single";
    }

    RLock getLock(String group, List<Object> members) {
        return new RedissonFasterMultiLock(executor, group, members);
    }

    /**
     * Which members another client has locked. The lock has no call for that, so this reads its hash: a digest of each member
     * maps to the owner, and a field beside it has the end of the lease.
     */
    RemoteLocks findRemoteLocks(String group) {
        Map<String, String> fields =
                redisson.<String, String>getMap(group, StringCodec.INSTANCE).readAllMap();
        long nowMillis = System.currentTimeMillis();
        Set<String> digests = new HashSet<>();
        fields.forEach((digest, owner) -> {
            String leaseEnd = fields.get(digest + ":" + owner + ":expire_time");
            if (leaseEnd != null && !owner.startsWith(redisson.getId()) && Long.parseLong(leaseEnd) > nowMillis) {
                digests.add(digest);
            }
        });
        return new RemoteLocks(digests);
    }

    record RemoteLocks(Set<String> digests) {
        boolean contains(String member) {
            return digests.contains(Hash.hash128toBase64(Unpooled.wrappedBuffer(member.getBytes(UTF_8))));
        }
    }

    @Override
    public void close() {
        if (!redisson.isShuttingDown()) {
            redisson.shutdown(0, 1, TimeUnit.SECONDS);
        }
    }

    /**
     * Omits the WAIT that Redisson sends after each lock command, and has no setting to disable. With it a stalled
     * replica would delay every order; without it a failover can lose a lock, which costs one retry.
     */
    private static final class MasterOnlyExecutor extends CommandAsyncService {
        MasterOnlyExecutor(CommandAsyncExecutor executor) {
            super(executor, /* trackChanges= */ false);
        }

        @Override
        public <T> RFuture<T> syncedEval(
                String key, Codec codec, RedisCommand<T> command, String script, List<Object> keys, Object... params) {
            return evalWriteAsync(key, codec, command, script, keys, params);
        }
    }
}
