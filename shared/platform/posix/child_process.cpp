#include "shared/platform/child_process.hpp"

#include "shared/platform/output_tail.hpp"

#include <algorithm> // Boost.Process needs this first, and does not include it.

#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>

#include <iostream>
#include <thread>

namespace skerry::platform {
namespace {

namespace bp = boost::process;

ReadFunction reader_of(bp::pipe& pipe) {
    return
        [&pipe](std::span<char> buffer) { return pipe.read(buffer.data(), static_cast<int>(buffer.size())); };
}

class PosixChild final : public ChildProcess {
public:
    PosixChild(std::vector<std::string>& command, bool relay_output) {
        // Boost's pipes are inherited by every child, so a later child would keep this one's input open.
        for (const int ours : {input_.native_sink(), output_.native_source(), errors_.native_source()}) {
            fcntl(ours, F_SETFD, FD_CLOEXEC);
        }
        // Boost 1.74's own `args` takes front() of an empty argument, and it never reaps a failed exec.
        std::vector<char*> words(command.size() + 1);
        std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
        const auto set_command = [&](auto& launch) {
            launch.exe = words.front();
            launch.cmd_line = words.data();
        };
        const auto reap = [](auto& launch, const std::error_code& /*error*/) {
            if (launch.pid > 0) {
                waitpid(launch.pid, nullptr, 0);
            }
        };
        std::error_code error;
        child_ = bp::child(bp::extend::on_setup(set_command), bp::extend::on_error(reap), error,
                           (bp::std_in < input_), (bp::std_out > output_), (bp::std_err > errors_));
        if (error) {
            throw std::system_error(error);
        }
        output_tail_.follow(reader_of(output_), relay_output ? &std::cout : nullptr);
        errors_tail_.follow(reader_of(errors_), &std::cerr);
    }

    ~PosixChild() override {
        input_.close();
        std::error_code ignored;
        const auto deadline = std::chrono::steady_clock::now() + time_to_stop;
        while (child_.running(ignored)) {
            if (std::chrono::steady_clock::now() > deadline) {
                kill(child_.id(), SIGKILL);
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    std::string last_output() const override { return output_tail_.text(); }
    std::string last_errors() const override { return errors_tail_.text(); }

    std::optional<int> exit_status() override {
        if (std::error_code ignored;
            !output_tail_.ended() || !errors_tail_.ended() || child_.running(ignored)) {
            return std::nullopt;
        }
        return child_.exit_code() + (WIFSIGNALED(child_.native_exit_code()) ? 128 : 0);
    }

private:
    bp::pipe input_;
    bp::pipe output_;
    bp::pipe errors_;
    OutputTail output_tail_;
    OutputTail errors_tail_;
    bp::child child_;
};

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> command,
                                                          bool relay_output) {
    try {
        return {std::make_unique<PosixChild>(command, relay_output)};
    } catch (const std::system_error& error) {
        return Error{"Cannot start " + command.front() + ": " + error.code().message()};
    }
}

} // namespace skerry::platform
