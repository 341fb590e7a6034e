package flinkjoins.kafka.cluster;

import flinkjoins.kafka.run.Broker;
import java.nio.file.Path;
import java.util.Map;

/** The built-in broker in a JVM of its own, so that it can be killed. Its threads keep that JVM alive. */
public final class BrokerProcess {
    static final String READY = "ready at ";

    private BrokerProcess() {}

    public static void main(String[] args) throws Exception {
        Broker broker = new Broker(Path.of(args[0]), Integer.parseInt(args[1]), Map.of());
        System.out.println(READY + broker.client().get("bootstrap.servers"));
    }
}
