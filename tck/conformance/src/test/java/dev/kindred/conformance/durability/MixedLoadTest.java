package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The property {@code kindred.test.loadSeconds} sets the duration. A short run proves no trend. */
@EnabledOnOs(OS.LINUX)
class MixedLoadTest {
  private static final String LENGTH = "kindred.test.loadSeconds";
  private static final int SECONDS = Integer.getInteger(LENGTH, 2);
  private static final int SECONDS_FOR_A_TREND = 600;

  @Test
  void heapAndResidentMemoryStayFlat(@TempDir Path store) throws Exception {
    List<Long> heap = new ArrayList<>();
    List<Long> resident = new ArrayList<>();
    // With all of the heap resident from the start, any growth is native memory.
    List<String> options = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
    try (ChildJvm child = new ChildJvm(MixedLoad.class, options, store, SECONDS)) {
      while (heap.size() < MixedLoad.SAMPLES) {
        String sample = child.await("sample ");
        String[] numbers = sample.split("\\D+");
        heap.add(Long.valueOf(numbers[1]));
        resident.add(Long.valueOf(numbers[2]));
        LongRuns.report(LENGTH, "%s", sample);
      }
      assertThat(child.await("problems ")).isEqualTo("[]");
      child.finish();
    }
    if (SECONDS >= SECONDS_FOR_A_TREND) {
      // The first quarter fills the caches.
      assertThat(meanOfQuarter(heap, 3)).isLessThan(1.1 * meanOfQuarter(heap, 1));
      assertThat(meanOfQuarter(resident, 3)).isLessThan(1.1 * meanOfQuarter(resident, 1));
    }
  }

  private static double meanOfQuarter(List<Long> samples, int quarter) {
    int length = samples.size() / 4;
    return samples.subList(quarter * length, (quarter + 1) * length).stream()
        .collect(Collectors.averagingLong(Long::longValue));
  }
}
