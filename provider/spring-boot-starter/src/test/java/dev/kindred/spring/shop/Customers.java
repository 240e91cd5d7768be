package dev.kindred.spring.shop;

import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

public interface Customers
    extends JpaRepository<Customer, Long>, JpaSpecificationExecutor<Customer> {
  record Summary(String name, int age) {}

  interface Named {
    String getName();
  }

  interface Located {
    Place getAddress();

    interface Place {
      String getCity();
    }
  }

  interface Labelled {
    @Value("#{target.name + ' (' + target.age + ')'}")
    String getLabel();
  }

  interface Spending {
    String getName();

    BigDecimal getTotal();
  }

  Optional<Customer> findByEmail(String email);

  Customer findByAge(int age);

  List<Customer> findByNameStartingWithIgnoreCaseOrderByNameDesc(String prefix);

  List<Customer> findByNameContaining(String part);

  List<Customer> findByAgeBetweenAndTier(int low, int high, Customer.Tier tier);

  List<Customer> findByAgeLessThanOrNameIn(int age, Collection<String> names);

  List<Customer> findByAddressCity(String city, Sort sort);

  List<Customer> findByAddressCityIsNull();

  List<Customer> findByTagsContaining(String tag);

  List<Customer> findByPurchasesIsNotEmpty();

  List<Customer> findDistinctByPurchasesProductName(String product);

  List<Customer> findTop2ByOrderByAgeDesc();

  List<Customer> findByTierNot(Customer.Tier tier, Sort sort, Limit limit);

  Stream<Customer> streamByTier(Customer.Tier tier);

  long countByTier(Customer.Tier tier);

  boolean existsByName(String name);

  Page<Customer> findByAgeGreaterThan(int age, Pageable page);

  Slice<Customer> findByTier(Customer.Tier tier, Pageable page);

  Window<Customer> findFirst2ByOrderByAgeAsc(ScrollPosition position);

  <T> T findByName(String name, Class<T> projection);

  Page<Customer> elders(Pageable page);

  @NativeQuery("select * from Customer where age < ?1")
  List<Customer> youngerThan(int age);

  @Query("select c from Customer c where c.age > :age")
  Page<Customer> olderThan(int age, Pageable page);

  @Query("select distinct c from Customer c join c.purchases p where p.product.name like %?1%")
  Page<Customer> buyersOf(String product, Pageable page);

  @Query("from #{#entityName} c where c.name in :names and (:tier is null or c.tier = :tier)")
  List<Customer> named(List<String> names, Customer.Tier tier, Sort sort);

  @Query("select c.name from Customer c order by c.age desc limit 1")
  String oldest();

  @Query("select count(*) from Customer")
  long headcount();

  @Query("select c.name, c.age from Customer c where c.age < 40")
  List<Summary> young();

  @Query(
      """
      select c.name as name, sum(p.quantity * p.product.price) as total
      from Customer c join c.purchases p group by c.name order by total desc""")
  List<Spending> spending();

  @EntityGraph("Customer.purchases")
  Customer readByName(String name);

  @EntityGraph(attributePaths = "purchases.product")
  Page<Customer> readByTier(Customer.Tier tier, Pageable page);

  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Customer findLockedByName(String name);

  @Modifying(clearAutomatically = true, flushAutomatically = true)
  @Query("update Customer c set c.age = c.age + 1 where c.tier = :tier")
  int birthday(Customer.Tier tier);

  @Modifying
  @Query("delete from Customer c where c.purchases is empty and c.age > ?1")
  int forgetOlderThan(int age);
}
