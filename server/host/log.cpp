#include "server/host/log.hpp"

#include "shared/core/ids.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

namespace skerry::host::log {
namespace {

spdlog::logger make_logger() {
    spdlog::logger logger("server", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
    return logger;
}

} // namespace

void write(Level level, std::string_view line) {
    constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    static spdlog::logger logger = make_logger();
    logger.log(levels[index_of(level)], spdlog::string_view_t(line));
}

} // namespace skerry::host::log
