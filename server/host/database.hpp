#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;

namespace skerry::host {

/// A SQLite connection. After one statement fails the rest do nothing, so a run of them is checked once.
class Database {
public:
    using Parameter = std::variant<std::int64_t, std::string_view>;
    using Row = std::vector<std::int64_t>;

    explicit Database(const std::filesystem::path& file);

    /// Runs one statement. It fails if it gives anything but integers.
    std::vector<Row> run(std::string_view sql, std::initializer_list<Parameter> parameters = {});
    /// Runs a statement that must give exactly one integer.
    std::int64_t integer(std::string_view sql);
    /// The bytes of the whole database.
    std::string serialize();

    /// The first failure since the last call. It rolls back the transaction that the failure left open.
    std::optional<std::string> take_failure();

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::optional<std::string> failure_;
};

} // namespace skerry::host
