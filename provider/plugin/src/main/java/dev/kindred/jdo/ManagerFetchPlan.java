package dev.kindred.jdo;

import java.util.BitSet;
import java.util.Collection;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.ExecutionContext;
import org.datanucleus.FetchPlan;
import org.datanucleus.FetchPlanForClass;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The fetch plan of a manager. Until its groups are changed, it answers from what the factory has
 * worked out for the default group.
 */
final class ManagerFetchPlan extends FetchPlan {
  private static final long serialVersionUID = 1L;

  /** Null once the groups have been changed, and in a deserialized plan. */
  private transient @Nullable DefaultGroups defaults;

  private transient @Nullable OfClass latest;

  ManagerFetchPlan(ExecutionContext context, ClassLoaderResolver classes, DefaultGroups defaults) {
    super(context, classes);
    this.defaults = defaults;
  }

  @Override
  public FetchPlanForClass getFetchPlanForClass(AbstractClassMetaData metadata) {
    DefaultGroups known = defaults;
    if (known == null) {
      return super.getFetchPlanForClass(metadata);
    }
    OfClass plan = latest;
    if (plan == null || plan.metadata != metadata) {
      plan = new OfClass(metadata, known.of(metadata));
      latest = plan;
    }
    return plan;
  }

  @Override
  public FetchPlan addGroup(String name) {
    defaults = null;
    return super.addGroup(name);
  }

  @Override
  public FetchPlan removeGroup(String name) {
    defaults = null;
    return super.removeGroup(name);
  }

  @Override
  public FetchPlan clearGroups() {
    defaults = null;
    return super.clearGroups();
  }

  @Override
  public FetchPlan setGroups(Collection<String> names) {
    defaults = null;
    return super.setGroups(names);
  }

  @Override
  public FetchPlan setGroups(String[] names) {
    defaults = null;
    return super.setGroups(names);
  }

  @Override
  public FetchPlan setGroup(String name) {
    defaults = null;
    return super.setGroup(name);
  }

  /** Objects keep this for as long as they are managed, so it follows later changes of the plan. */
  private final class OfClass extends FetchPlanForClass {
    private final AbstractClassMetaData metadata;
    private final DefaultGroups.Group group;

    OfClass(AbstractClassMetaData metadata, DefaultGroups.Group group) {
      super(metadata, ManagerFetchPlan.this);
      this.metadata = metadata;
      this.group = group;
    }

    private FetchPlanForClass exact() {
      return ManagerFetchPlan.super.getFetchPlanForClass(metadata);
    }

    @Override
    public int[] getMemberNumbers() {
      return defaults != null ? group.numbers() : exact().getMemberNumbers();
    }

    @Override
    public boolean hasMember(int number) {
      return defaults != null ? group.members().get(number) : exact().hasMember(number);
    }

    @Override
    public boolean isToCallPostLoadFetchPlan(boolean[] loaded) {
      return defaults != null
          ? group.callsPostLoad(loaded)
          : exact().isToCallPostLoadFetchPlan(loaded);
    }

    @Override
    public BitSet getMemberNumbersByBitSet() {
      return exact().getMemberNumbersByBitSet();
    }

    @Override
    public int getRecursionDepthForMember(int number) {
      return exact().getRecursionDepthForMember(number);
    }
  }
}
