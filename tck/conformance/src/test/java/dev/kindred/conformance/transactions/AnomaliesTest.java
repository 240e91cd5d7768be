package dev.kindred.conformance.transactions;

import static dev.kindred.datastore.Isolation.ENTITY_GROUP;
import static dev.kindred.datastore.Isolation.READ_COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.Bank.Box;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.conformance.transactions.Bank.Vault;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What each isolation lets through, in each API, whether the unit or the transaction sets it. */
@ParameterizedClass
@MethodSource("settings")
class AnomaliesTest {
  @RegisterExtension final Units units = new Units();
  private final Api api;
  private final Isolation isolation;
  private final boolean byUnit;
  private final Bank bank;

  AnomaliesTest(Api api, Isolation isolation, boolean byUnit) {
    this.api = api;
    this.isolation = isolation;
    this.byUnit = byUnit;
    // The transaction's setting has to win over another one of the unit.
    Isolation ofUnit = byUnit ? isolation : Isolation.values()[(isolation.ordinal() + 1) % 3];
    this.bank = Bank.open(units, Map.of("kindred.isolation", ofUnit.name()));
  }

  static Stream<Arguments> settings() {
    return Stream.of(Api.values())
        .flatMap(
            api ->
                Stream.of(Isolation.values())
                    .flatMap(
                        isolation ->
                            Stream.of(true, false).map(by -> Arguments.of(api, isolation, by))));
  }

  @BeforeEach
  void openTwoAccounts() {
    api.run(
        bank,
        teller -> {
          teller.open(1, 50);
          teller.open(2, 50);
        });
  }

  private Teller begin() {
    return api.begin(bank, byUnit ? null : isolation);
  }

  private static boolean commits(Teller teller) {
    try {
      teller.commit();
      return true;
    } catch (RuntimeException e) {
      assertThat(DatastoreException.causing(e)).isInstanceOf(ConflictException.class);
      return false;
    }
  }

  private List<Long> balances() {
    return new Teller.Native(bank.datastore().begin()).balancesFrom(Long.MIN_VALUE);
  }

  @Test
  void noModeAllowsADirtyRead() {
    Teller writer = begin();
    writer.add(1, 10);
    writer.open(3, 70);
    writer.flush();
    Teller reader = begin();
    assertThat(reader.balance(1)).isEqualTo(50);
    assertThat(reader.balance(3)).isNull();
    assertThat(reader.balancesFrom(0)).containsExactly(50L, 50L);
    assertThat(writer.balancesFrom(0)).containsExactly(50L, 60L, 70L);
    writer.rollback();
    assertThat(commits(reader)).isTrue();
    assertThat(balances()).containsExactly(50L, 50L);
  }

  @Test
  void noModeAllowsALostUpdate() {
    Teller first = begin();
    Teller second = begin();
    first.add(1, 10);
    second.add(1, 20);
    second.open(3, 0);
    assertThat(commits(first)).isTrue();
    assertThat(commits(second)).isFalse();
    assertThat(balances()).containsExactly(50L, 60L);
  }

  @Test
  void onlyReadCommittedAllowsReadSkew() {
    Teller reader = begin();
    long first = reader.balance(1);
    api.run(
        bank,
        teller -> {
          teller.add(1, -10);
          teller.add(2, 10);
        });
    assertThat(first + reader.balance(2)).isEqualTo(isolation == READ_COMMITTED ? 110 : 100);
    assertThat(commits(reader)).as("a transaction that writes nothing").isTrue();
  }

  @Test
  void onlyReadCommittedAllowsWriteSkew() {
    Teller first = begin();
    Teller second = begin();
    first.add(1, -first.balance(1) - first.balance(2));
    second.add(2, -second.balance(1) - second.balance(2));
    assertThat(commits(first)).isTrue();
    assertThat(commits(second)).isEqualTo(isolation == READ_COMMITTED);
    assertThat(balances()).containsExactly(-50L, isolation == READ_COMMITTED ? -50L : 50L);
  }

  @Test
  void onlyReadCommittedShowsAPhantom() {
    Teller reader = begin();
    assertThat(reader.balancesFrom(50)).hasSize(2);
    api.run(bank, teller -> teller.open(3, 70));
    assertThat(reader.balancesFrom(50)).hasSize(isolation == READ_COMMITTED ? 3 : 2);
    assertThat(commits(reader)).isTrue();
  }

  @Test
  void onlyReadCommittedCommitsAWriteThatAPhantomHasOutdated() {
    Teller first = begin();
    Teller second = begin();
    assertThat(first.balancesFrom(100)).isEmpty();
    assertThat(second.balancesFrom(100)).isEmpty();
    first.open(3, 100);
    second.open(4, 100);
    assertThat(commits(first)).isTrue();
    assertThat(commits(second)).isEqualTo(isolation == READ_COMMITTED);
  }

  @Test
  void noModeMindsAChangeBesideWhatWasRead() {
    Teller late = begin();
    assertThat(late.balancesFrom(100)).isEmpty();
    late.add(1, 1);
    api.run(bank, teller -> teller.add(2, 1));
    assertThat(commits(late)).isTrue();
  }

  @Test
  void writersOfOneGroupConflictOnlyUnderEntityGroup() {
    bank.jpa()
        .runInTransaction(
            manager -> {
              Vault vault = Vault.in(Branch.of(1), 1);
              Box.in(vault, 1, null);
              Box.in(vault, 2, null);
              manager.persist(vault.branch);
            });
    Teller first = weigh(1);
    Teller second = weigh(2);
    assertThat(commits(first)).isTrue();
    assertThat(commits(second)).isEqualTo(isolation != ENTITY_GROUP);
  }

  private Teller weigh(long box) {
    Teller teller = begin();
    if (teller instanceof Teller.Native own) {
      Key key = Key.parse("/Branch:1/Vault:1/Box:" + box);
      own.transaction().put(own.transaction().get(key).toBuilder().set("weight", 5).build());
    } else {
      ((Teller.OfObjects) teller).find(Box.class, box).weight = 5;
    }
    return teller;
  }
}
