package dev.kindred.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.springframework.jdbc.datasource.AbstractDataSource;

/**
 * Stands where Spring Boot's JPA support expects a data source, and tells whatever does ask for a
 * connection, such as Flyway or a {@code JdbcTemplate}, why there is none.
 */
final class NoSqlDataSource extends AbstractDataSource {
  @Override
  public Connection getConnection() throws SQLException {
    throw new SQLFeatureNotSupportedException(
        "Kindred has no SQL or JDBC. Use a repository or an EntityManager; for a SQL store beside"
            + " Kindred, put its URL in spring.datasource.url and Kindred's in kindred.url.");
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return getConnection();
  }
}
