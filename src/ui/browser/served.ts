/** Whether `kuberace serve` is behind this page, which it keeps at this path. */
export const IS_SERVED = location.pathname === '/ui/';
