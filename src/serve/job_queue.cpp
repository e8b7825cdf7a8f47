#include "serve/job_queue.hpp"

#include <algorithm>

namespace framescope::serve {
namespace {

using JobClock = std::chrono::steady_clock;

/// The viewer asks at least four times a second for as long as it wants an answer.
constexpr auto kAbandonedAfter = std::chrono::milliseconds(700);
/// Saves a quick job a second request.
constexpr auto kFirstWait = std::chrono::milliseconds(15);
constexpr uint64_t kMostKeptBytes = uint64_t{1} << 30;
/// A question may need a few results at once, however large they are.
constexpr size_t kLeastKeptResults = 4, kMostKeptResults = 256;

}  // namespace

struct JobQueue::Job {
  uint64_t id = 0;
  JobSpec spec;
  std::function<Boxed(Gpu&)> work;
  Task task;
  JobClock::time_point asked;
  Boxed result;
  std::exception_ptr failure;

  bool ended() const { return result || failure; }
};

JobQueue::JobQueue(const browser::Options& options, const frame::OpenCapture& capture)
    : gpu_(options, capture), worker_([this] { work(); }) {}

JobQueue::~JobQueue() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    if (running_) running_->task.cancel();
  }
  changed_.notify_all();
}

JobQueue::Boxed JobQueue::resultOf(JobSpec spec, uint64_t awaited, std::function<Boxed(Gpu&)> work) {
  std::unique_lock lock(mutex_);
  auto job = std::ranges::find_if(jobs_, [&](const Job& each) {
    return each.spec.key == spec.key && (each.id == awaited || !(each.failure || each.task.cancelled()));
  });
  const bool isNew = job == jobs_.end();
  if (isNew) {
    job = jobs_.emplace(jobs_.begin());
    job->id = ++lastJob_;
    job->spec = std::move(spec);
    job->work = std::move(work);
  }
  job->asked = JobClock::now();
  if (isNew) {
    forgetOldResults();
    changed_.notify_all();
    changed_.wait_for(lock, kFirstWait, [&] { return job->ended(); });
  }
  if (job->failure) std::rethrow_exception(job->failure);
  if (job->result) return job->result;
  const Job& busy = running_ ? *running_ : *job;
  const auto [stage, detail] = busy.task.status();
  throw Pending({job->id, &busy != &*job, busy.id, busy.spec.title, stage, detail});
}

void JobQueue::forgetOldResults() {
  std::vector<const Job*> idle;
  for (const Job& job : jobs_) {
    if (&job != running_) idle.push_back(&job);
  }
  std::ranges::stable_sort(idle, std::greater(), &Job::asked);
  uint64_t bytes = 0;
  for (size_t rank = 0; rank < idle.size(); ++rank) {
    bytes += idle[rank]->result ? idle[rank]->spec.bytes : 0;
    if (rank >= kMostKeptResults || (rank >= kLeastKeptResults && bytes > kMostKeptBytes && idle[rank]->ended()))
      jobs_.remove_if([old = idle[rank]](const Job& job) { return &job == old; });
  }
}

bool JobQueue::isUnderWay(const std::string& key) {
  const std::lock_guard lock(mutex_);
  return running_ && running_->spec.key == key && !running_->task.cancelled();
}

void JobQueue::cancel(uint64_t id) {
  const std::lock_guard lock(mutex_);
  const auto job = std::ranges::find(jobs_, id, &Job::id);
  if (job == jobs_.end() || job->ended()) return;
  job->task.cancel();
  if (&*job != running_) job->failure = std::make_exception_ptr(Error(ExitStatus::Interrupted, "cancelled"));
}

JobQueue::Job* JobQueue::takeNext() {
  std::unique_lock lock(mutex_);
  for (; !stopping_; changed_.wait_for(lock, kAbandonedAfter)) {
    for (Job& job : jobs_) {
      if (!job.ended() && JobClock::now() - job.asked < kAbandonedAfter) return running_ = &job;
    }
  }
  return nullptr;
}

JobQueue::Boxed JobQueue::runWithRestart(Job& job) {
  for (bool restarted = false;; restarted = true) {
    try {
      const Task::Scope scope(job.task);
      return job.work(gpu_);
    } catch (const frame::ReplayError&) {
      throw;
    } catch (const Error& error) {
      if (error.status() == ExitStatus::BadInput) throw;
      // A cancelled job may have left the player half-way through something, or the GPU in a shader that never ends.
      const bool died = gpu_.isOpen() && error.status() == ExitStatus::BrowserFailed;
      gpu_.close();
      if (!died || restarted) throw;
      warn(fmt::format("restarting the replay browser: {}", error.what()));
    }
  }
}

void JobQueue::work() {
  while (Job* job = takeNext()) {
    Boxed result;
    std::exception_ptr failure;
    try {
      result = runWithRestart(*job);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    job->result = std::move(result);
    job->failure = failure;
    job->work = nullptr;
    running_ = nullptr;
    changed_.notify_all();
  }
  gpu_.close();
}

}  // namespace framescope::serve
