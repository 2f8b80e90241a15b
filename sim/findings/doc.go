// Package findings checks a run against the best practices of both stores, and
// forecasts how many players its quotas would carry.
//
// A [Checker] consumes the event stream. checker.go turns each event about a call
// into a [call], which joins it to what is remembered (state.go): of the key, of
// this server's view of the key, and of the place in the script. It then hands the
// call to each check. A check lives in one file with its [Rule], which holds all
// that users are told about it:
//
//	overwrites.go   lost-update, stale-retry, metadata-cleared
//	values.go       dropped-data, non-json-number, near-size-limit, long-expiration
//	shutdown.go     unsaved-at-shutdown
//	failures.go     no-pcall, transform-error, retry-without-backoff, cached-verification
//	naming.go       store-per-player, unstable-key
//	traffic.go      save-per-change, synchronized-requests, hot-key
//	queues.go       unremoved-queue-item
//
// A [Finding] is made once for each rule and place, unless silence.go rules it
// out. load.go measures the demand from which forecast.go draws a [Forecast].
//
// A check would rather miss a fault than blame a correct program. For the same
// reason, when a bounded table (recent.go) forgets a key, findings can only be missed.
package findings
