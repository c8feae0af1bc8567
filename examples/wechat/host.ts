// What `connect` needs of a WeChat mini game. Copy this file into yours.
import type { ActionStorage, Transport } from "fairdeal-client/thin";

export const transport: Transport = {
  request: ({ method, url, headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const task = wx.request<string>({
        method,
        url,
        header: headers,
        data: body,
        // WeChat's word for "other": the reply stays text.
        dataType: "其他",
        success: ({ statusCode, data }) => resolve({ status: statusCode, text: data }),
        fail: reject,
      });
      signal.addEventListener("abort", () => task.abort());
    }),
  randomBytes: (length) =>
    new Promise((resolve, reject) =>
      wx.getUserCryptoManager().getRandomValues({
        length,
        success: ({ randomValues }) => resolve(new Uint8Array(randomValues)),
        fail: reject,
      }),
    ),
};

export const storage: ActionStorage = {
  // WeChat gives an empty text for a key that it does not have.
  getItem: (key) => wx.getStorageSync<string>(key) || null,
  setItem: (key, value) => wx.setStorageSync(key, value),
  removeItem: (key) => wx.removeStorageSync(key),
};
