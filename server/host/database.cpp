#include "server/host/database.hpp"

#include <sqlite3.h>

#include <utility>

namespace skerry::host {
namespace {

/// Someone may be reading the save with another program. The tick cannot wait long for them.
constexpr int busy_milliseconds = 50;

void bind(sqlite3_stmt* statement, std::initializer_list<Database::Parameter> parameters) {
    int place = 0;
    for (const Database::Parameter& parameter : parameters) {
        ++place;
        if (const auto* const text = std::get_if<std::string_view>(&parameter)) {
            sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr, SQLITE_UTF8);
        } else {
            sqlite3_bind_int64(statement, place, std::get<std::int64_t>(parameter));
        }
    }
}

std::optional<Database::Row> integers_of(sqlite3_stmt* statement) {
    Database::Row row;
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        if (sqlite3_column_type(statement, column) != SQLITE_INTEGER) {
            return std::nullopt;
        }
        row.push_back(sqlite3_column_int64(statement, column));
    }
    return row;
}

} // namespace

Database::Database(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open(std::filesystem::absolute(file).c_str(), &connection);
    connection_.reset(connection);
    if (status != SQLITE_OK) {
        failure_ = sqlite3_errstr(status);
        return;
    }
    sqlite3_busy_timeout(connection, busy_milliseconds);
    // A later release's save may have a write-ahead log, which closing would otherwise fold into it.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

std::vector<Database::Row> Database::run(std::string_view sql, std::initializer_list<Parameter> parameters) {
    std::vector<Row> rows;
    if (failure_) {
        return rows;
    }
    sqlite3_stmt* statement = nullptr;
    int status =
        sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
    if (status == SQLITE_OK) {
        bind(statement, parameters);
        status = sqlite3_step(statement);
    }
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        const std::optional<Row> row = integers_of(statement);
        if (!row) {
            break;
        }
        rows.push_back(*row);
    }
    if (status != SQLITE_DONE) {
        failure_ = status == SQLITE_ROW ? "a value is not a whole number" : sqlite3_errmsg(connection_.get());
        rows.clear();
    }
    sqlite3_finalize(statement);
    return rows;
}

std::int64_t Database::integer(std::string_view sql) {
    const std::vector<Row> rows = run(sql);
    if (rows.size() != 1) {
        failure_ = failure_.value_or("a row is missing or repeated");
        return 0;
    }
    return rows.front().front();
}

std::string Database::serialize() {
    sqlite3_int64 size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(
        failure_ ? nullptr : sqlite3_serialize(connection_.get(), "main", &size, 0), sqlite3_free);
    if (!bytes) {
        failure_ = failure_.value_or(sqlite3_errmsg(connection_.get()));
        return {};
    }
    return {static_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)};
}

std::optional<std::string> Database::take_failure() {
    if (failure_ && connection_ && sqlite3_get_autocommit(connection_.get()) == 0) {
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
    return std::exchange(failure_, std::nullopt);
}

} // namespace skerry::host
