import java.util.Map;

/**
 * A Java agent for the test JVM. The JVM sends results to Gradle from a queue, which System.exit does not wait for.
 * Gradle then loses the last results and blames an earlier test. This hook prints the caller and lets the queue drain.
 * https://github.com/gradle/gradle/issues/3610
 */
public class WhyfailExitHook extends Thread {
    private static final long DRAIN_MILLIS = 1500;

    public static void premain(String options) {
        Runtime.getRuntime().addShutdownHook(new WhyfailExitHook());
    }

    WhyfailExitHook() {
        super("whyfail exit hook");
    }

    @Override
    public void run() {
        try {
            for (Map.Entry<Thread, StackTraceElement[]> thread : getAllStackTraces().entrySet()) {
                if (!isEarlyExit(thread.getValue())) continue;
                StringBuilder text = new StringBuilder("whyfail: System.exit was called");
                for (StackTraceElement frame : thread.getValue()) text.append("\n\tat ").append(frame);
                System.err.println(text);
                sleep(DRAIN_MILLIS);
                return;
            }
        } catch (InterruptedException | SecurityException ignored) {
            // The JVM ends as it would have without this hook.
        }
    }

    /** Gradle's worker also calls System.exit when all tests are done, which is not an early exit. */
    private static boolean isEarlyExit(StackTraceElement[] frames) {
        boolean exits = false;
        for (StackTraceElement frame : frames) {
            String name = frame.getClassName();
            if (exits && !name.startsWith("java.")) return !name.endsWith(".GradleWorkerMain");
            exits |= name.equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
        }
        return false;
    }
}
