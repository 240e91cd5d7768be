package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Counter;
import dev.kindred.ShardedCounter;
import dev.kindred.Unindexed;
import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.value.Container;
import dev.kindred.plugin.mapping.value.SerializedValues;
import dev.kindred.plugin.mapping.value.ValueConverter;
import dev.kindred.plugin.mapping.value.ValueConverters;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.datanucleus.metadata.AbstractClassMetaData;

/** Builds the tree of fields that one entity class adds to those that it inherits. */
final class FieldMapper {
  private final EntityMapping entity;
  private final Set<String> inherited = new HashSet<>();
  private int ordinal;

  /** What holds for all fields below a point of the tree. */
  private record Scope(int number, boolean nested, boolean repeated, boolean unindexed) {}

  FieldMapper(EntityMapping entity) {
    this.entity = entity;
  }

  /** Returns the number of fields so far, nested and inherited ones included. */
  int count() {
    return ordinal;
  }

  /** Returns one field for each member that enhanced code numbers. */
  List<FieldMapping> fields() {
    EntityMapping parent = entity.superMapping();
    List<FieldMapping> fields = new ArrayList<>(parent == null ? List.of() : parent.fields());
    fields.forEach(field -> inherited.add(field.property()));
    ordinal = parent == null ? 0 : parent.fieldCount();
    Map<MemberDescription, String> pending = properties(entity.description().members(), inherited);
    AbstractClassMetaData metadata = entity.metadata();
    for (int number = fields.size(); number < metadata.getMemberCount(); number++) {
      Member enhanced =
          metadata.getMetaDataForManagedMemberAtAbsolutePosition(number).getMemberRepresented();
      String name = Beans.nameOf(enhanced);
      MemberDescription member =
          pending.keySet().stream()
              .filter(
                  candidate ->
                      candidate.member().getDeclaringClass() == enhanced.getDeclaringClass()
                          && Beans.nameOf(candidate.member()).equals(name))
              .findAny()
              .orElse(null);
      fields.add(
          member == null
              ? unstored(enhanced, number)
              : field(
                  member,
                  MemberAccessor.of(enhanced),
                  requireNonNull(pending.remove(member)),
                  new Scope(number, false, false, false)));
    }
    for (MemberDescription member : pending.keySet()) {
      throw new MappingException(
          member.toString(),
          "is persistent, but was not when its class was enhanced",
          "Build again, with the mapping files listed in META-INF/persistence.xml");
    }
    return List.copyOf(fields);
  }

  private FieldMapping unstored(Member enhanced, int number) {
    Class<?> type = Beans.typeOf(enhanced);
    MemberDescription member =
        new MemberDescription(
            Beans.nameOf(enhanced),
            enhanced,
            type,
            MemberDescription.Role.STATE,
            false,
            null,
            new Content.Basic(type, List.of(), null, Content.Form.DEFAULT, false),
            null,
            Columns.DEFAULT);
    return new UnstoredField(
        new Site(member, type, MemberAccessor.of(enhanced), "__unstored__", number, ordinal++));
  }

  /**
   * Names the properties of some members. A column name wins, so that a field can be renamed over
   * its data. Of two members with one column, the one that does not write it goes by its own name.
   */
  private static Map<MemberDescription, String> properties(
      List<MemberDescription> members, Set<String> taken) {
    Map<MemberDescription, String> properties = new IdentityHashMap<>();
    for (MemberDescription member :
        members.stream().sorted(Comparator.comparing(FieldMapper::yieldsColumn)).toList()) {
      String column = member.plurality() == null ? member.columns().storedName() : null;
      String property = requireNonNullElse(column, member.name());
      if (taken.contains(property) && (yieldsColumn(member) || column == null)) {
        property =
            taken.contains(member.name())
                ? member.member().getDeclaringClass().getSimpleName() + "_" + member.name()
                : member.name();
      }
      if (!taken.add(property)) {
        throw new MappingException(
            member.toString(),
            "is stored as \"" + property + "\", and so is another field of its class",
            "Give one of them another column name, or mark it insertable = false, updatable = false");
      }
      properties.put(member, property);
    }
    return properties;
  }

  private static boolean yieldsColumn(MemberDescription member) {
    return member.columns().readOnly()
        || member.columns().secondary()
        || member.content() instanceof Content.Reference reference
            && reference.association().mapsId() != null;
  }

  private FieldMapping field(
      MemberDescription member, MemberAccessor accessor, String property, Scope outer) {
    Site site = new Site(member, member.type(), accessor, property, outer.number, ordinal++);
    Scope scope =
        new Scope(
            outer.number,
            true,
            outer.repeated,
            outer.unindexed || member.annotation(Unindexed.class) != null);
    ShardedCounter counter = member.annotation(ShardedCounter.class);
    Plurality plurality = member.plurality();
    if (counter != null && outer.nested) {
      throw new MappingException(
          member.toString(), "is a counter in an embedded object", "Move the field to the entity");
    } else if (counter != null) {
      return new CounterField(site, counter);
    } else if (member.type() == Counter.class) {
      throw new MappingException(
          member.toString(), "is a Counter without @ShardedCounter", "Add the annotation");
    } else if (member.annotation(dev.kindred.Parent.class) != null
        && (plurality != null
            || outer.repeated
            || !(member.content() instanceof Content.Reference))) {
      throw new MappingException(
          member.toString(),
          "is a @Parent that refers to no single entity",
          "Put @Parent on the child's reference to its owner");
    } else if (!outer.nested && isHeldByKey(member)) {
      return new IdField(site);
    }
    return plurality == null
        ? single(site, member.content(), scope)
        : plural(site, plurality, scope);
  }

  private boolean isHeldByKey(MemberDescription member) {
    List<MemberDescription> ids =
        entity.description().members().stream()
            .filter(other -> other.role() == MemberDescription.Role.ID)
            .toList();
    return ids.size() == 1
        && ids.get(0) == member
        && member.content() instanceof Content.Basic basic
        && basic.conversion() == null
        && IdField.fits(member.type());
  }

  private FieldMapping single(Site site, Content content, Scope scope) {
    if (content instanceof Content.Reference reference) {
      if (scope.repeated && reference.association().mappedBy() != null) {
        throw new MappingException(
            site.member().toString(),
            "has mappedBy inside a collection of embedded objects",
            "Hold the relation on this side");
      }
      return new RelationField(site, entity, reference, null, null);
    } else if (content instanceof Content.Basic basic) {
      ValueConverter converter = ValueConverters.choose(site.member(), basic);
      return new ValueField(
          site,
          converter,
          scope.unindexed || basic.large() || converter instanceof SerializedValues);
    }
    List<MemberDescription> members = ((Content.Embedded) content).members();
    Map<MemberDescription, String> properties = properties(members, new HashSet<>());
    return new EmbeddedField(
        site,
        (Content.Embedded) content,
        members.stream()
            .map(
                member ->
                    field(
                        member,
                        MemberAccessor.of(member.member()),
                        site.property() + "." + properties.get(member),
                        scope))
            .toList());
  }

  @SuppressWarnings("unchecked") // The mapping names a comparator of the elements.
  private FieldMapping plural(Site site, Plurality plurality, Scope scope) {
    MemberDescription member = site.member();
    Container container =
        Container.of(
            member.type(),
            plurality.comparator() == null
                ? null
                : (Comparator<Object>) Beans.maker(plurality.comparator()).get());
    if (scope.repeated && !plurality.arranged()) {
      // A list cannot hold lists.
      return new ValueField(
          site,
          new SerializedValues(
              member.type(), List.of(member.content().type()), entity.type().getClassLoader()),
          true);
    } else if (scope.repeated) {
      throw new MappingException(
          member.toString(),
          "is a collection inside a collection of embedded objects",
          "Make the outer elements entities");
    } else if (container == null) {
      throw new MappingException(
          member.toString(),
          "holds its elements in a " + member.type().getName(),
          "Use a List, a Set, a Collection or a Map");
    }
    Scope inside = new Scope(scope.number, true, true, scope.unindexed);
    Content key = plurality.key();
    FieldMapping heldKey =
        key == null ? null : part(site, key, site.property() + ".__key__", inside);
    if (member.content() instanceof Content.Reference reference) {
      return new RelationField(
          site,
          entity,
          reference,
          container,
          key == null
              ? null
              : new RelationField.MapKeys(
                  requireNonNull(heldKey),
                  part(
                      site, key, "__key:" + entity.name() + "." + site.property() + "__", inside)));
    }
    return new PluralField(
        site,
        container,
        part(site, member.content(), site.property(), inside),
        heldKey,
        // A table of elements has no place for a null.
        (entity.isJpa() || plurality.table() != null)
            && !member.type().isArray()
            && plurality.arranged());
  }

  private FieldMapping part(Site container, Content content, String property, Scope scope) {
    return single(
        new Site(container.member(), content.type(), null, property, scope.number, ordinal++),
        content,
        scope);
  }
}
