package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClosingTest extends EngineContract {
  @Test
  void anOpenScanFailsCleanlyOnceItsStoreIsClosed() {
    put(entity("/A:1"), entity("/A:2"));
    ReadView view = begin().view();
    Rows rows = view.scan(Scan.kind("", "A"));
    assertThat(rows.next()).isTrue();
    store.close();
    assertThatThrownBy(rows::next).isInstanceOf(IllegalStateException.class);
    view.close();
  }

  @Test
  void aViewOutlivesItsSessionButAScanNotItsView() {
    put(entity("/A:1"), entity("/A:2"));
    Session session = store.begin(Isolation.SERIALIZABLE);
    ReadView view = session.view();
    Rows rows = view.scan(Scan.kind("", "A"));
    session.commit();
    assertThat(rows.next()).isTrue();
    view.close();
    assertThatThrownBy(rows::next).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void closingUnderLoadOnlyStopsTheOtherThreads() {
    for (int round = 0; round < 10; round++) {
      AtomicInteger operations = new AtomicInteger();
      datastore.declareIndex(Index.of("A", "n"));
      inParallel(
          4,
          thread ->
              assertThatThrownBy(
                      () -> {
                        while (true) {
                          put(entity(datastore.allocateKey("A"), "n", thread));
                          keys(Scan.index("", Index.of("A", "n"), List.of(thread), Range.ALL));
                          begin().view().scan(Scan.kind("", "A")).next();
                          if (operations.incrementAndGet() == 200) {
                            store.close();
                          }
                        }
                      })
                  .isInstanceOf(IllegalStateException.class)
                  .hasMessageContaining("closed"));
      open();
    }
  }
}
