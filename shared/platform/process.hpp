#pragma once

#include "shared/core/clock.hpp"
#include "shared/platform/system.hpp"

#include <cstdint>
#include <ctime>
#include <map>
#include <string>
#include <vector>

// These functions are about the running process: its environment, its user, its signals and its streams.

namespace skerry::platform {

using Environment = std::map<std::string, std::string, std::less<>>;

/// Every program calls this first. On Windows it gives the streams, the console, the timers and the sockets
/// the behaviour that they have on Linux.
void prepare_process();

/// On Windows, where a name's case does not matter, the names are in capitals and HOME is the user's profile.
Environment environment();
/// Returns an empty string for a variable that is not set.
inline std::string variable(std::string_view name, const Environment& variables = environment()) {
    const auto found = variables.find(name);
    return found == variables.end() ? "" : found->second;
}
/// Looks for the marks that Docker, Podman and Kubernetes leave.
bool looks_like_a_container(const Environment& variables);
/// Returns whether the service manager started this process, or its parent, as a service's main process.
bool is_service();
bool parent_is_service();

int process_id();
std::uint32_t user_id();
/// Returns the login names of the user's account, which other players are not to be shown.
std::vector<std::string> account_names();
/// Converts a time to the user's time zone.
std::tm local_time(std::time_t time);
/// Quotes the text, if it needs that, so that the system's shell reads it as one word.
std::string shell_word(const std::string& text);

/// These make a write past the limit on file sizes, or to a closed pipe, fail instead of ending the program.
void survive_file_size_limit();
void survive_closed_pipes();
/// Returns the signals on which a server should stop. A closing terminal's is among them, except under nohup.
std::vector<int> stop_signals();
/// After this call, Ctrl+C or a request to terminate only makes `was_interrupted` true.
void catch_interrupts();
bool was_interrupted();

/// The standard streams have these descriptors, and can be named as files by these paths.
constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;
constexpr const char* standard_input_path = is_windows ? "CONIN$" : "/dev/stdin";
constexpr const char* standard_output_path = is_windows ? "CONOUT$" : "/dev/stdout";
constexpr const char* null_device_path = is_windows ? "NUL" : "/dev/null";

enum class OutputKind : std::uint8_t { terminal, journal, other };
OutputKind standard_output_kind();
bool is_terminal(int descriptor);
/// Returns whether what is written to the descriptor is kept in the system's journal or a container's log.
bool goes_to_a_log(int descriptor);

/// Opens the null device in place of each closed standard stream. Otherwise the next file to be opened would
/// take the stream's descriptor, and the log might be written into that file.
void fill_closed_standard_streams();
/// Discards any waiting input, and never blocks.
bool standard_input_has_closed();
/// Writes as much as the reader takes by the deadline, and returns that size. Text that can never be written
/// counts as taken. The descriptor stays in blocking mode, because other processes may share it. Only one
/// thread may use this.
std::size_t write_until(int descriptor, std::string_view text, core::Time deadline);

} // namespace skerry::platform
