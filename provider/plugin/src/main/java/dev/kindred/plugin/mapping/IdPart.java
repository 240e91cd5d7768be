package dev.kindred.plugin.mapping;

import dev.kindred.Key;
import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of an id, which converts between a Java value and the texts of its basic fields. */
sealed interface IdPart {
  /** Parts are ordered by property, so that moving or renaming fields keeps the stored keys. */
  Comparator<FieldMapping> ORDER = Comparator.comparing(FieldMapping::property);

  /** Adds a value's texts, and tells whether it has them all. */
  boolean print(@Nullable Object value, List<String> texts);

  /** Takes texts, and returns their value. */
  @Nullable Object parse(Iterator<String> texts, References references);

  /** Returns the basic fields, which may be another class's, one per text. */
  Stream<Scalar> leaves();

  /** Returns the part for the value that an id field holds. */
  static IdPart of(FieldMapping field) {
    if (field instanceof IdField id) {
      return new Scalar(id, id.converter());
    } else if (field instanceof ValueField value) {
      return new Scalar(value, value.converter());
    } else if (field instanceof RelationField relation && !relation.many() && relation.holder()) {
      return new Parent(relation, true);
    } else if (field instanceof EmbeddedField embedded && !embedded.components().isEmpty()) {
      List<FieldMapping> components = embedded.components().stream().sorted(ORDER).toList();
      return new Group(
          new Assembler(
              field.type(),
              components.stream().map(component -> component.description.member()).toList()),
          components.stream().map(IdPart::of).toList());
    }
    throw new MappingException(
        field.toString(),
        "cannot be part of an id",
        "Use basic fields, and to-one relations without mappedBy");
  }

  /** Returns the part for an id class, whose members are named after the id fields. */
  static IdPart of(Class<?> idClass, List<FieldMapping> fields) {
    List<Member> members = new ArrayList<>();
    List<IdPart> parts = new ArrayList<>();
    for (FieldMapping field : fields) {
      Member member = Beans.member(idClass, field.name());
      Class<?> type = member == null ? Void.class : ScalarTypes.boxed(Beans.typeOf(member));
      boolean same = type.isAssignableFrom(ScalarTypes.boxed(field.type()));
      if (member == null || !same && !(field instanceof RelationField)) {
        throw new MappingException(
            field.toString(),
            "has no counterpart of its name and type in the id class " + idClass.getName(),
            "Add one");
      }
      members.add(member);
      parts.add(
          field instanceof RelationField relation && !same
              ? new Parent(relation, false)
              : of(field));
    }
    return new Group(new Assembler(idClass, members), parts);
  }

  /** A basic field. */
  record Scalar(FieldMapping field, ValueConverter converter) implements IdPart {
    @Override
    public boolean print(@Nullable Object value, List<String> texts) {
      if (value != null && !converter.javaType().isInstance(value)) {
        throw IdMapping.wrongType(value, field.toString(), field.type());
      }
      Object stored = value == null ? null : converter.toStored(value);
      return stored != null && texts.add(IdText.print(stored));
    }

    @Override
    public @Nullable Object parse(Iterator<String> texts, References references) {
      return IdText.parse(texts.next(), converter);
    }

    @Override
    public Stream<Scalar> leaves() {
      return Stream.of(this);
    }
  }

  /** An embedded id or an object of an id class. */
  record Group(Assembler assembler, List<IdPart> parts) implements IdPart {
    @Override
    public boolean print(@Nullable Object value, List<String> texts) {
      return value != null
          && IntStream.range(0, parts.size())
              .allMatch(i -> parts.get(i).print(assembler.get(value, i), texts));
    }

    @Override
    public Object parse(Iterator<String> texts, References references) {
      @Nullable Object[] values = new Object[parts.size()];
      Arrays.setAll(values, i -> parts.get(i).parse(texts, references));
      return assembler.make(values);
    }

    @Override
    public Stream<Scalar> leaves() {
      return parts.stream().flatMap(IdPart::leaves);
    }
  }

  /**
   * The id of a related entity.
   *
   * @param asObject whether the value is that entity, rather than its id
   */
  record Parent(RelationField field, boolean asObject) implements IdPart {
    @Override
    public boolean print(@Nullable Object value, List<String> texts) {
      IdMapping ids = field.target().id();
      Key reference =
          value == null ? null : asObject ? ids.referenceOfObject(value) : ids.referenceFor(value);
      return reference != null && texts.addAll(ids.textsOf(reference));
    }

    @Override
    public @Nullable Object parse(Iterator<String> texts, References references) {
      IdMapping ids = field.target().id();
      Key reference = ids.referenceFor(Stream.generate(texts::next).limit(ids.width()).toList());
      return asObject ? references.member(field, reference) : ids.idOf(reference, references);
    }

    @Override
    public Stream<Scalar> leaves() {
      return field.target().id().leaves().stream();
    }
  }
}
