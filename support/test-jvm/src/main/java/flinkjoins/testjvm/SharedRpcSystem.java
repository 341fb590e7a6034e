package flinkjoins.testjvm;

import java.lang.reflect.Proxy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;
import org.apache.flink.runtime.rpc.pekko.PekkoRpcSystemLoader;
import org.jspecify.annotations.Nullable;

/**
 * Gives all the MiniClusters in a test JVM one RPC system. Flink would unpack Pekko and load its classes anew for each
 * cluster, which is most of the time of a small job. Each job still gets a cluster of its own, with its own settings.
 */
public final class SharedRpcSystem implements RpcSystemLoader {
    private static @Nullable RpcSystem shared;

    /** The lowest number wins, and Flink's own loader has 0. */
    @Override
    public int getLoadPriority() {
        return -1;
    }

    @Override
    public RpcSystem loadRpcSystem(Configuration cluster) {
        // A program that a test starts has the test's class path, and must run as it does for a user.
        boolean runsTests = System.getProperty(TestFolder.PROPERTY) != null;
        return runsTests ? shared() : new PekkoRpcSystemLoader().loadRpcSystem(cluster);
    }

    private static synchronized RpcSystem shared() {
        if (shared == null) {
            // Not with the cluster's settings: they may name a temporary folder that ends with the job.
            RpcSystem pekko = new PekkoRpcSystemLoader().loadRpcSystem(new Configuration());
            shared = (RpcSystem) Proxy.newProxyInstance(
                    RpcSystem.class.getClassLoader(),
                    new Class<?>[] {RpcSystem.class},
                    (proxy, method, args) -> method.getName().equals("close") ? null : method.invoke(pekko, args));
        }
        return shared;
    }
}
