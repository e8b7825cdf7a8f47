#pragma once

#include <condition_variable>
#include <functional>
#include <list>

#include "base/task.hpp"
#include "base/thread.hpp"
#include "query/gpu.hpp"
#include "serve/question.hpp"

namespace framescope::serve {

using query::Gpu;

struct JobSpec {
  /// Equal for jobs whose results are.
  std::string key;
  /// Such as "Reading the texture".
  std::string title;
  /// About how much memory the result takes.
  uint64_t bytes = 0;
};

/// The answer is not there yet. The viewer asks again, naming the job.
struct Pending : std::exception {
  explicit Pending(results::JobProgress state) : progress(std::move(state)) {}

  results::JobProgress progress;
};

/// For work that starts a browser of its own, whose failure the queue must not take for the death of the replay's.
template <typename Work>
auto inOwnBrowser(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    throw inputError("{}", error.what());
  }
}

/// Does slow work, one job at a time, on the one thread that may use the GPU and read the capture's blobs. The newest
/// job goes first, one that nobody asks about any more never starts, and results are kept for a while.
class JobQueue {
 public:
  JobQueue(const browser::Options& options, const frame::OpenCapture& capture);
  ~JobQueue();

  /// Gives the result of `work(Gpu&)` if it is there, and else starts it and throws Pending. What it threw is thrown to
  /// those who waited for it; any other question tries again. If the browser dies, it runs once more in a new one.
  template <typename Work>
  auto ask(const Question& question, const JobSpec& spec, Work work) {
    using Result = std::invoke_result_t<Work, Gpu&>;
    const auto boxed = [work = std::move(work)](Gpu& gpu) { return std::make_shared<const Result>(work(gpu)); };
    return std::static_pointer_cast<const Result>(resultOf(spec, question.whole("job"), boxed));
  }

  bool isUnderWay(const std::string& key);
  void cancel(uint64_t id);

 private:
  using Boxed = std::shared_ptr<const void>;
  struct Job;

  Boxed resultOf(JobSpec spec, uint64_t awaited, std::function<Boxed(Gpu&)> work);
  void forgetOldResults();
  Job* takeNext();
  Boxed runWithRestart(Job& job);
  void work();

  Gpu gpu_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The newest first.
  std::list<Job> jobs_;
  Job* running_ = nullptr;
  uint64_t lastJob_ = 0;
  bool stopping_ = false;
  /// Last, so that it ends before the rest is destroyed.
  Thread worker_;
};

}  // namespace framescope::serve
