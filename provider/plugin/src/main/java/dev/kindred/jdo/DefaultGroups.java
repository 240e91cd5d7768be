package dev.kindred.jdo;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.datanucleus.FetchPlan;
import org.datanucleus.FetchPlanForClass;
import org.datanucleus.metadata.AbstractClassMetaData;

/** What a plan of the default fetch group alone says of each class. Safe for many threads. */
final class DefaultGroups {
  /**
   * The fields of one class that the plan loads.
   *
   * @param announced those whose loading calls {@code postLoad}
   */
  record Group(int[] numbers, BitSet members, int[] announced) {
    boolean callsPostLoad(boolean[] loaded) {
      for (int number : announced) {
        if (!loaded[number]) {
          return true;
        }
      }
      return false;
    }
  }

  private final FetchPlan plan;
  private final Map<AbstractClassMetaData, Group> groups = new ConcurrentHashMap<>();

  /** Takes a plan that nothing will change. */
  DefaultGroups(FetchPlan plan) {
    this.plan = plan;
  }

  Group of(AbstractClassMetaData metadata) {
    Group group = groups.get(metadata);
    return group != null ? group : workOut(metadata);
  }

  private synchronized Group workOut(AbstractClassMetaData metadata) {
    FetchPlanForClass planned = plan.getFetchPlanForClass(metadata);
    int[] numbers = planned.getMemberNumbers();
    int[] announced =
        Arrays.stream(numbers)
            .filter(number -> planned.isToCallPostLoadFetchPlan(allBut(number, metadata)))
            .toArray();
    Group group = new Group(numbers, planned.getMemberNumbersByBitSet(), announced);
    groups.put(metadata, group);
    return group;
  }

  private static boolean[] allBut(int number, AbstractClassMetaData metadata) {
    boolean[] loaded = new boolean[metadata.getMemberCount()];
    Arrays.fill(loaded, true);
    loaded[number] = false;
    return loaded;
  }
}
