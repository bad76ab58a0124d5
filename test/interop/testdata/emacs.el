;;; Prints the warning of plan.werkbaum with its text, and renames an id.  -*- lexical-binding: t -*-
(find-file "plan.werkbaum")
(run-hooks 'post-command-hook) ; as after a key, which starts the server

(with-timeout (60 (error "No warning came"))
  (while (not (and (bound-and-true-p flymake-mode) (flymake-diagnostics)))
    (when (bound-and-true-p flymake-mode) (flymake-start))
    (accept-process-output nil 0.05)))
(let ((warning (car (flymake-diagnostics))))
  (princ (buffer-substring (flymake-diagnostic-beg warning) (flymake-diagnostic-end warning))))

(search-forward ":#pa")
(eglot-rename "till")
(save-buffer)
