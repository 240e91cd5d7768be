package dev.kindred.conformance.jdo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Version;
import javax.jdo.annotations.VersionStrategy;
import javax.jdo.listener.StoreCallback;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdoChangesTest {
  @PersistenceCapable
  @Version(strategy = VersionStrategy.VERSION_NUMBER)
  static class Album implements StoreCallback {
    @PrimaryKey long id = 1;
    String title = "a";
    int stores;
    List<Song> list = new ArrayList<>();
    Set<Song> set = new HashSet<>();

    @Override
    public void jdoPreStore() {
      stores++;
      JDOHelper.makeDirty(this, "stores");
    }
  }

  @PersistenceCapable
  static class Song {
    String name;
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  @BeforeEach
  void store() {
    Units.run(factory, manager -> manager.makePersistent(new Album()));
  }

  private void withAlbum(Consumer<Album> work) {
    Units.run(factory, manager -> work.accept(manager.getObjectById(Album.class, 1L)));
  }

  @Test
  void makeDirtyStoresAnUnchangedObjectOnce() {
    withAlbum(
        album -> {
          JDOHelper.makeDirty(album, "title");
          JDOHelper.getPersistenceManager(album).flush();
          assertThat(album.stores).isEqualTo(2);
        });
    withAlbum(
        album -> {
          assertThat(album.stores).isEqualTo(2);
          assertThat(JDOHelper.getVersion(album)).isEqualTo(2L);
        });
  }

  @Test
  void aRollbackUndoesMakeDirty() {
    withAlbum(
        album -> {
          JDOHelper.makeDirty(album, "title");
          JDOHelper.getPersistenceManager(album).currentTransaction().rollback();
          JDOHelper.getPersistenceManager(album).currentTransaction().begin();
          album.title = "a";
        });
    withAlbum(album -> assertThat(album.stores).isEqualTo(1));
  }

  @Test
  void anAdditionToACollectionThatWasNotReadIsStored() {
    withAlbum(album -> album.list.add(new Song()));
    withAlbum(album -> album.set.add(new Song()));
    withAlbum(
        album -> assertThat(List.of(album.list.size(), album.set.size())).containsExactly(1, 1));
  }
}
